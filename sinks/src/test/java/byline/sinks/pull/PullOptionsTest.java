package byline.sinks.pull;

import static byline.sinks.read.Samples.file;
import static byline.sinks.read.Samples.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.pull.Copy.Need;
import byline.sinks.pull.Copy.Prediction;
import byline.sinks.read.FarStore;
import byline.sinks.read.Format;
import byline.sinks.read.SampleBlock;
import byline.sinks.read.Samples;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import byline.sinks.validate.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How each option shapes a copy. */
class PullOptionsTest {
    @TempDir
    Path dir;

    private final SampleBlock quill = SampleBlock.quill();
    private final SampleBlock vellum = SampleBlock.vellum();
    private Path to;
    private Pulls pull;

    @BeforeEach
    void chooseDestination() {
        to = dir.resolve("copy");
        pull = Pulls.into(to);
    }

    private Path live(SampleBlock... blocks) {
        return Samples.publish(dir.resolve("live"), blocks);
    }

    @Test
    void in051AnExclusionWithASeededAnchorIsAlsoADisallowedPairOnce() {
        quill.add(Table.PROFILE_EXCLUSIONS, "s1", "s3")
                .add(Table.PROFILE_EXCLUSIONS, "s2", "s1")
                .add(Table.PROFILE_EXCLUSIONS, "s1", "s2")
                .add(Table.PROFILE_EXCLUSIONS, "s3", "s4");
        Path disallows = to.resolve("a_quill/cluster_seed_disallows.arrow");

        pull.from(live(quill));
        assertThat(rows(disallows)).containsExactly(List.of("s1", "s3"), List.of("s2", "s4"), List.of("s1", "s2"));
        assertThat(Faults.in(to)).isEmpty();

        pull.from(live(quill.add(Table.CLUSTER_SEEDS, "s3", "c3")));
        assertThat(rows(disallows)).endsWith(List.of("s3", "s4"));

        pull.as(Format.S2AND_1).from(live(quill));
        assertThat(rows(disallows)).containsExactly(List.of("s1", "s3"));
    }

    @Test
    void a1CopyHasNoLanguageOverride() {
        pull.as(Format.S2AND_1).from(live(vellum));

        assertThat(rows(to.resolve("b_vellum/papers.arrow")).get(0))
                .containsExactly("p9", "On ink p9", "", null, null, 2020L, null, null);
    }

    @ParameterizedTest
    @EnumSource
    void incrementalSaysWhatEachBlockNeedsAndOnly051GetsAQueryTable(Format format) {
        SampleBlock done =
                new SampleBlock("c done").paper("p").signature("s", "p").add(Table.CLUSTER_SEEDS, "s", "c");
        pull.as(format).incremental = true;

        pull.from(live(quill, vellum, done));

        assertThat(pull.copies)
                .extracting(Copy::need)
                .containsExactly(
                        new Need(Prediction.INCREMENTAL, List.of("s3", "s4")),
                        new Need(Prediction.FULL, List.of("s9")),
                        new Need(Prediction.NONE, List.of()));
        Path queries = pull.copies.get(0).arrowPaths().get("query_signatures");
        if (format == Format.S2AND_1) {
            assertThat(queries).isNull();
        } else {
            assertThat(rows(queries)).containsExactly(List.of("s3", "auto", ""), List.of("s4", "auto", ""));
        }
        assertThat(Faults.in(to)).isEmpty();
    }

    @Test
    void noSeedsLeavesOutEverySeedTableAlsoOverAnEarlierCopy() {
        pull.from(live(quill));
        pull.seeds = false;

        pull.from(live(quill));

        assertThat(to.resolve("a_quill").toFile().list())
                .noneMatch(name -> name.matches(".*(seed|altered|exclusions).*"));
        assertThat(Faults.in(to)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aMergeTakesASharedPaperFromTheFirstBlockAndItsVectorFromTheFirstThatHasOne(Format format) {
        vellum.paper("p3")
                .set(Table.PAPERS, 1, "title", "Another title")
                .add(Table.PAPER_AUTHORS, "p3", 2L, "A third author")
                .signature("s10", "p3")
                .add(Table.SPECTER2, "p3", List.of(7f, 8f, 9f))
                .add(Table.CLUSTER_SEEDS, "s9", "c1");
        pull.as(format).merge = "eval";

        pull.from(live(vellum, quill));

        Path merged = to.resolve("eval");
        assertThat(Faults.in(to)).isEmpty();
        assertThat(rows(file(merged, "signatures")))
                .extracting(row -> row.get(0))
                .containsExactly("s1", "s2", "s3", "s4", "s9", "s10");
        assertThat(rows(file(merged, "papers")))
                .extracting(row -> row.get(1))
                .containsExactly("On ink p1", "On ink p2", "On ink p3", "On ink p9");
        assertThat(rows(file(merged, "paper_authors"))).hasSize(8);
        assertThat(rows(file(merged, "specter"))).hasSize(3).endsWith(List.of("p3", List.of(7f, 8f, 9f)));
        assertThat(rows(file(merged, "cluster_seeds"))).hasSize(3);
        assertThat(rows(file(merged, "cluster_seed_disallows"))).hasSize(format == Format.S2AND_1 ? 1 : 2);
        FarStore again = new FarStore(dir.resolve("live"));
        pull.from(again);
        assertThat(again.dataFetched()).isEmpty();
    }

    @Test
    void aMergeNamesBothBlocksOfASignatureAndIsRefusedWithIncremental() {
        Path live = live(quill, vellum, new SampleBlock("c twin").paper("p").signature("s9", "p"));
        pull.merge = "eval";

        assertThatThrownBy(() -> pull.from(live)).hasMessageContainingAll("\"s9\"", "\"b vellum\" and \"c twin\"");
        assertThat(to).doesNotExist();
        pull.incremental = true;
        assertThatThrownBy(() -> pull.from(live)).hasMessageContaining("--merge cannot go with --incremental");
    }

    @Test
    void anAnswerKeyIsCutToEachDatasetsSignatures() throws IOException {
        pull.clusters = Samples.write(dir.resolve("key.json"), "\ufeff" + """
                {"k1": {"signature_ids": ["s2", "s1", "s9", "elsewhere"]}, "k2": {"signature_ids": [12]}}""");

        assertThat(pull.from(live(quill, vellum)).unlabelled()).isEqualTo(2);

        assertThat(Samples.json(to.resolve("a_quill/a_quill_clusters.json"))).isEqualTo(Samples.JSON.readTree("""
                {"k1": {"cluster_id": "k1", "signature_ids": ["s1", "s2"], "model_version": -1}}"""));
        assertThat(pull.copies.get(0).arrowPaths()).doesNotContainKey("clusters");
        assertThat(Faults.in(to)).isEmpty();

        Samples.write(pull.clusters, "{\"k1\": {\"signature_ids\": [\"s1\"]}, \"k2\": {\"signature_ids\": [\"s1\"]}}");
        assertThatThrownBy(() -> pull.from(live())).hasMessageContaining("\"s1\" is in two clusters");
    }

    @ParameterizedTest
    @EnumSource
    void aNameCountIndexIsListedIfItIsOfTheCopysFormat(Format format) throws IOException {
        Format other = format == Format.S2AND_1 ? Format.S2AND_0_51 : Format.S2AND_1;
        pull.as(format).nameCountsIndex = Samples.nameCounts(dir.resolve("wrong"), other);
        assertThatThrownBy(() -> pull.from(live(quill))).hasMessageContaining("is a name-count index for " + other);

        pull.nameCountsIndex = Samples.nameCounts(dir.resolve("counts"), format);
        pull.from(live(quill));

        assertThat(pull.copies.get(0).arrowPaths())
                .containsEntry("name_counts_index", pull.nameCountsIndex.toRealPath());
        var manifest = Samples.json(to.resolve("a_quill/manifest.json"));
        assertThat(manifest.at("/paths/name_counts_index").asText()).isEqualTo("../../counts");
        assertThat(manifest.at("/files/name_counts_index/sha256").textValue())
                .isEqualTo(
                        format == Format.S2AND_1
                                ? Sha256.of(Samples.bytes(dir.resolve("counts/manifest.json")))
                                : null);
        assertThat(Faults.in(to)).isEmpty();
    }

    @Test
    void anArchiveHoldsTheTablesWithTheSelectedVectorsAsSpecter() throws IOException {
        pull.tar = true;

        pull.from(live(vellum.add(Table.CLUSTER_SEEDS, "s9", "c")));

        Map<String, String> members = new HashMap<>();
        try (var tar = new TarArchiveInputStream(
                new GZIPInputStream(Files.newInputStream(to.resolve("b_vellum.arrow.tar.gz"))))) {
            for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                members.put(entry.getName(), Sha256.of(tar));
            }
        }
        assertThat(members)
                .containsOnlyKeys(
                        "signatures.arrow",
                        "papers.arrow",
                        "paper_authors.arrow",
                        "specter.arrow",
                        "cluster_seeds.arrow")
                .containsEntry("specter.arrow", Sha256.of(Samples.bytes(to.resolve("b_vellum/specter2.arrow"))));
    }
}
