package byline.sinks.pull;

import static byline.sinks.read.Samples.contents;
import static byline.sinks.read.Samples.file;
import static byline.sinks.read.Samples.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.manifest.Embeddings;
import byline.sinks.read.FarStore;
import byline.sinks.read.Format;
import byline.sinks.read.SampleBlock;
import byline.sinks.read.Samples;
import byline.sinks.table.Table;
import byline.sinks.validate.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pull fetches, replaces and leaves alone. */
class PullTest {
    @TempDir
    Path dir;

    private final SampleBlock quill = SampleBlock.quill();
    private final SampleBlock vellum = SampleBlock.vellum();
    private Path live;
    private Path to;
    private Pulls pull;

    @BeforeEach
    void publish() {
        live = Samples.publish(dir.resolve("live"), quill, vellum, new SampleBlock("c empty"));
        to = dir.resolve("copy");
        pull = Pulls.into(to);
    }

    @ParameterizedTest
    @EnumSource
    void aCopyIsFlatValidAndHasTheSourcesRows(Format format) {
        Pull.Totals totals = pull.as(format).from(live);

        assertThat(Faults.in(to)).isEmpty();
        assertThat(List.of(totals.datasets(), totals.emptyBlocks())).containsExactly(2L, 1L);
        assertThat(to.resolve("c_empty")).doesNotExist();
        for (Table table : List.of(Table.SIGNATURES, Table.PAPER_AUTHORS, Table.SPECTER2, Table.CLUSTER_SEEDS)) {
            assertThat(rows(to.resolve("a_quill").resolve(table.fileName()))).isEqualTo(quill.rows(table));
        }
        assertThat(pull.copies.get(1).arrowPaths())
                .containsEntry("specter", pull.copies.get(1).folder().resolve("specter2.arrow"))
                .hasSize(8)
                .allSatisfy((key, path) -> assertThat(path).isAbsolute().isRegularFile());
    }

    @ParameterizedTest
    @EnumSource
    void aSecondPullFetchesOnlyWhatChangedAndEndsLikeAFirst(Format format) {
        pull.as(format).from(live);
        FarStore unchanged = new FarStore(live);
        pull.from(unchanged);
        assertThat(unchanged.dataFetched()).isEmpty();

        Samples.publish(live, vellum.add(Table.CLUSTER_SEEDS, "s9", "c9"));
        FarStore changed = new FarStore(live);
        assertThat(pull.from(changed).unchanged()).isEqualTo(1);

        assertThat(changed.dataFetched()).containsExactly("cluster_seeds.arrow");
        Pulls.into(dir.resolve("fresh")).as(format).from(new FarStore(live));
        assertThat(contents(to)).isEqualTo(contents(dir.resolve("fresh")));
    }

    @Test
    void aLocalFileThatWasDamagedIsFetchedAgain() {
        pull.from(new FarStore(live));
        Map<String, String> sound = contents(to);
        Samples.flipByte(to.resolve("a_quill/papers.arrow"), 700);
        FarStore store = new FarStore(live);

        pull.from(store);

        assertThat(store.dataFetched()).containsExactly("papers.arrow");
        assertThat(contents(to)).isEqualTo(sound);
    }

    @Test
    void aGenerationThatIsRetiredMeanwhileGivesWayToTheNewer() {
        pull.blocks = List.of("b vellum");

        pull.from(FarStore.cleanedMidway(live, vellum.signature("s10", "p9"), "b_vellum", "signatures"));

        assertThat(rows(to.resolve("b_vellum/signatures.arrow"))).hasSize(2);
        assertThat(pull.copies.get(0).dataset().generation()).isEqualTo(2);
        assertThat(Faults.in(to)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHA-256", "but its manifest says", "is missing"})
    void aBadFileIsNamedAndTheEarlierCopyOfEveryDatasetStays(String problem) {
        pull.as(Format.S2AND_1).from(live);
        Map<String, String> before = contents(to);
        Samples.publish(live, quill.signature("s5", "p1"), vellum.signature("s10", "p9"));
        Path bad = file(live.resolve("b_vellum"), "signatures");
        switch (problem) {
            case "SHA-256" -> Samples.flipByte(bad, 900);
            case "is missing" -> Samples.delete(bad);
            default -> Samples.editBytes(bad, bytes -> Arrays.copyOf(bytes, 100));
        }

        assertThatThrownBy(() -> pull.from(live)).hasMessageContainingAll(bad.toString(), problem);
        assertThat(contents(to)).isEqualTo(before);
        assertThatThrownBy(() -> Pulls.into(dir.resolve("first")).from(live)).hasMessageContaining(problem);
        assertThat(dir.resolve("first")).doesNotExist();
    }

    @Test
    void pullsOfSingleBlocksAddUpButFormatsDoNotMix() {
        pull.as(Format.S2AND_1).blocks = List.of("b vellum");
        pull.from(live);
        pull.blocks = List.of("a quill");
        pull.from(live);

        assertThat(Samples.json(to.resolve("manifest.json")).get("dataset_manifests"))
                .hasSize(2);
        assertThat(Faults.in(to)).isEmpty();
        assertThatThrownBy(() -> pull.as(Format.S2AND_0_51).from(live))
                .hasMessageContainingAll("b_vellum", "both formats");
        pull.blocks = List.of();
        pull.from(live);
        assertThat(Faults.in(to)).isEmpty();
    }

    @Test
    void whatTheSourceLostGoesAndWhatTheUserAddedStays() {
        pull.tar = true;
        pull.from(live);
        Path own = Samples.write(to.resolve("a_quill/prediction.json"), "{}");
        quill.rows(Table.ALTERED_CLUSTER_SIGNATURES).clear();
        Arrays.stream(Table.values())
                .filter(table -> table != Table.SPECTER)
                .forEach(table -> vellum.rows(table).clear());
        Samples.publish(live, quill, vellum);
        pull.tar = false;

        pull.from(live);

        assertThat(own).exists();
        assertThat(contents(to).keySet()).noneMatch(path -> path.matches(".*(vellum|altered|tar.gz).*"));
        assertThat(Faults.in(to)).isEmpty();

        Samples.delete(live.resolve("a_quill/manifest.json"));
        pull.from(live);
        assertThat(to.resolve("a_quill").toFile().list()).containsExactly("prediction.json");
    }

    @Test
    void nothingThatAPullDidNotMakeIsReplaced() {
        Samples.write(to.resolve("a_quill/signatures.arrow"), "mine");
        assertThatThrownBy(() -> pull.from(live)).hasMessageContainingAll("a_quill", "is in the way");
        assertThat(to.resolve("a_quill/signatures.arrow")).hasContent("mine");

        Samples.write(dir.resolve("app/manifest.json"), "{}");
        assertThatThrownBy(() -> Pulls.into(dir.resolve("app")).from(live)).hasMessageContaining("no pull wrote");
        assertThatThrownBy(() -> Pulls.into(live).from(live)).hasMessageContaining("is being pulled");
    }

    @Test
    void aCopyCannotBeMadeInsideALiveBundle() {
        Samples.write(live.resolve("byline.json"), "{}");

        assertThatThrownBy(() -> Pulls.into(live.resolve("copy")).from(live))
                .hasMessageContaining("is inside a live bundle");
        assertThat(live.resolve("copy")).doesNotExist();
    }

    @Test
    void aDatasetThatAKilledPullHadMovedAsideIsPutBackAndOnlyOnePullRuns() throws IOException {
        pull.from(live);
        Map<String, String> before = contents(to);
        Files.move(
                to.resolve("a_quill"),
                Files.createDirectories(to.resolve(".byline-pull/old")).resolve("a_quill"));
        Samples.write(to.resolve(".byline-pull/new/a_quill/signatures.arrow"), "half");

        try (Workshop other = Workshop.open(to)) {
            assertThat(contents(other.destination())).isEqualTo(before);
            assertThatThrownBy(() -> pull.from(live)).hasMessageContaining("another pull");
        }
    }

    @Test
    void aNameFromARootManifestNeverLeavesTheDestination() {
        Samples.foreign(dir.resolve("theirs/set"), vellum);
        Samples.write(dir.resolve("theirs/manifest.json"), """
                {"schema": "inference_arrow_bundle_v1",
                 "dataset_manifests": [{"dataset": "../escaped", "manifest_path": "set/manifest.json"}]}""");

        assertThatThrownBy(() -> pull.from(dir.resolve("theirs"))).hasMessageContaining("cannot name a folder");
        assertThat(dir.resolve("escaped")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource
    void anotherProducersDatasetGetsIndexesAndBoundedBatches(Format format) {
        for (int i = 0; i < 2_100; i++) {
            quill.add(Table.SPECTER2, "x" + i, List.of(0f, 0f, 0f));
        }

        pull.as(format).from(Samples.foreign(dir.resolve("theirs"), quill));

        assertThat(Faults.in(to)).isEmpty();
        assertThat(Samples.batches(to.resolve("theirs/specter2.arrow"))).hasSize(2);
        assertThat(to.resolve("theirs/signatures.signatures_batch_index.bin")).exists();
    }

    @Test
    void anotherProducersDatasetMustSuitBothItsOwnFormatAndTheCopys() {
        Path theirs = Samples.foreign(dir.resolve("theirs"), quill.add(Table.CLUSTER_SEEDS, "s3", "c1"));
        assertThatThrownBy(() -> pull.as(Format.S2AND_1).from(theirs))
                .hasMessageContainingAll(theirs + ": cannot become s2and-1", "within one seed cluster");

        Samples.foreign(theirs, quill.signature("s5", "gone"));
        assertThatThrownBy(() -> pull.as(Format.S2AND_0_51).from(theirs))
                .hasMessageContaining("signatures.arrow, row 4");
        assertThat(to).doesNotExist();
    }

    @Test
    void a1CopyHasOnlyTheSelectedVectorsAndCanBePulledBackTo051() {
        quill.add(Table.SPECTER, "p1", List.of(9f, 9f, 9f));
        Path both =
                Samples.publish(dir.resolve("both"), new Embeddings(List.of(Table.SPECTER, Table.SPECTER2), 3), quill);

        pull.as(Format.S2AND_1).from(both);
        Pulls.into(dir.resolve("back")).from(to);

        assertThat(rows(file(to.resolve("a_quill"), "specter"))).isEqualTo(quill.rows(Table.SPECTER));
        assertThat(to.resolve("a_quill/specter2.arrow")).doesNotExist();
        assertThat(Faults.in(to)).isEmpty();
        assertThat(Faults.in(dir.resolve("back"))).isEmpty();
    }
}
