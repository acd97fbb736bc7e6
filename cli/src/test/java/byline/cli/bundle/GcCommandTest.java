package byline.cli.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.BlockContent;
import byline.sinks.commit.Commits;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Lineage;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GcCommandTest {
    private static final String RETIRED = "/1-0000000000000007/cluster_seeds.arrow";
    private static final String LIVE = "/1-0000000000000007/signatures.arrow";

    @TempDir
    Path root;

    /** A block whose one seed changes with each event. */
    private record Seeded(String block, int offset) implements BlockContent {
        @Override
        public Coverage coverage() {
            return new Coverage(List.of(new Coverage.Span(0, 0, 0, offset)));
        }

        @Override
        public Set<Table> changedSince(Coverage earlier) {
            return Set.of(Table.CLUSTER_SEEDS);
        }

        @Override
        public void write(Set<Table> wanted, TableSink sink) {
            List.of(Table.SIGNATURES, Table.PAPERS, Table.PAPER_AUTHORS).forEach(table -> sink.end(sink.begin(table)));
            TableWriter seeds = sink.begin(Table.CLUSTER_SEEDS);
            seeds.text("s1");
            seeds.text("c" + offset);
            sink.end(seeds);
        }
    }

    @BeforeEach
    void publishTwoGenerationsOfTwoBlocks() {
        Lineage lineage = new Lineage(List.of(new Lineage.Topic("seeds", "id")), new Embeddings(List.of(), 0));
        BlockCommitter.Policy policy = new BlockCommitter.Policy(lineage, Duration.ofHours(1), null, false);
        try (ObjectStore store = ObjectStores.open(root.toString())) {
            BlockCommitter committer = new BlockCommitter(store, policy, Clock.systemUTC(), () -> 7);
            List.of(new Seeded("a", 0), new Seeded("a", 1), new Seeded("b", 0), new Seeded("b", 1))
                    .forEach(content -> Commits.await(committer.publish(content)));
        }
    }

    @Test
    void aRetiredFileStaysForTheGracePeriod() {
        Outcome outcome = Outcome.of("gc", root);

        assertThat(outcome).isEqualTo(new Outcome(0, "removed 0 files and 0 unfinished writes from 2 datasets\n", ""));
        assertThat(root.resolve("a" + RETIRED)).exists();
    }

    @Test
    void aDryRunListsWhatWouldGo() {
        Outcome outcome = Outcome.of("gc", root, "--grace", "0", "--dry-run");

        assertThat(outcome.out().lines())
                .containsExactlyInAnyOrder(
                        "a" + RETIRED, "b" + RETIRED, "would remove 2 files and 0 unfinished writes from 2 datasets");
        assertThat(root.resolve("a" + RETIRED)).exists();
    }

    @Test
    void onlyBylinesOwnGarbageGoes() throws IOException {
        Path notes = Files.writeString(root.resolve("a/1-0000000000000007/notes.txt"), "mine");
        Path lostAttempt = Files.createDirectory(root.resolve("a/2-000000000000000f"));
        Files.createFile(lostAttempt.resolve("papers.arrow"));
        Path liveAttempt = Files.createDirectory(root.resolve("a/3-000000000000000f"));
        Files.createFile(liveAttempt.resolve("papers.arrow"));

        Outcome outcome = Outcome.of("gc", root, "--grace", "0", "--json");

        assertThat(outcome.out())
                .isEqualTo("{\"dry_run\":false,\"datasets\":2,\"files\":3,\"unfinished_writes\":0,\"left_alone\":0}\n");
        assertThat(List.of(root.resolve("a" + RETIRED), lostAttempt)).noneMatch(Files::exists);
        assertThat(List.of(root.resolve("a" + LIVE), notes, liveAttempt)).allMatch(Files::exists);
    }

    @Test
    void aBlockWithADamagedManifestIsLeftAloneAndReported() throws IOException {
        Files.writeString(root.resolve("a/manifest.json"), "");

        Outcome outcome = Outcome.of("gc", root, "--grace", "0");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).contains("a/manifest.json is damaged");
        assertThat(root.resolve("a" + RETIRED)).exists();
        assertThat(root.resolve("b" + RETIRED)).doesNotExist();
    }

    @Test
    void aPlaceThatIsNoBundleIsAnError() {
        for (Path wrong : List.of(root.resolve("missing"), root.resolve("a"))) {
            Outcome outcome = Outcome.of("gc", wrong);

            assertThat(outcome.status()).isOne();
            assertThat(outcome.err()).contains("give the root of a bundle");
        }
    }
}
