package byline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.BlockContent;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Lineage;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What validate, pull and export print, and their exit status. Hadoop is not on this module's class path. */
class BundleCommandsTest {
    @TempDir
    Path dir;

    private Path live;
    private Path copy;

    @BeforeEach
    void publish() {
        live = dir.resolve("live");
        copy = dir.resolve("copy");
        var lineage = new Lineage(List.of(new Lineage.Topic("events", "id")), new Embeddings(List.of(), 0));
        try (ObjectStore store = new LocalStore(live)) {
            new BlockCommitter(
                            store,
                            new BlockCommitter.Policy(lineage, Duration.ZERO, null, false),
                            Clock.systemUTC(),
                            () -> 1)
                    .publish(new OneSignature())
                    .join();
        }
    }

    @Test
    void validatePrintsEveryFaultAndExitsWith1() throws IOException {
        assertThat(Outcome.of("validate", live).out()).startsWith("valid: 1 dataset, 6 files, 3 rows");

        Files.delete(live.resolve("a_quill/1-0000000000000001/papers.arrow"));
        Outcome text = Outcome.of("validate", live, "--require-embeddings");
        Outcome json = Outcome.of("validate", live, "--require-embeddings", "--json");

        assertThat(List.of(text.status(), json.status())).containsOnly(1);
        assertThat(text.out())
                .contains("paths has no specter\n", "papers.arrow: is missing\n", "invalid: 2 faults in 1 dataset");
        assertThat(parse(json).get("valid").asBoolean(true)).isFalse();
        assertThat(parse(json).get("faults").findValuesAsText("problem"))
                .containsExactly("paths has no specter", "is missing");
    }

    @Test
    void pullPrintsPathsAndQueriesForAScript() throws IOException {
        Outcome outcome = Outcome.of("pull", live, "--to", copy, "--format", "s2and-1", "--incremental", "--json");

        JsonNode dataset = parse(outcome).at("/datasets/0");
        assertThat(dataset.get("block").asText()).isEqualTo("a quill");
        assertThat(dataset.get("prediction").asText()).isEqualTo("full");
        assertThat(dataset.get("query_signature_ids").toString()).isEqualTo("[\"s1\"]");
        assertThat(Path.of(dataset.at("/arrow_paths/papers_batch_index").asText()))
                .isAbsolute()
                .isRegularFile();
        assertThat(Outcome.of("pull", live, "--to", copy, "--incremental").out())
                .startsWith("a_quill: full, 1 unseeded signature\npulled 1 dataset");
    }

    @Test
    void exportPrintsOnlyTheReferenceOnStandardOutput() throws IOException {
        Outcome outcome = Outcome.of("export", live, "--to", dir.resolve("out/data.json"));

        assertThat(parse(outcome).at("/splits/signatures/rows").asInt()).isEqualTo(1);
        assertThat(Outcome.of("validate", parse(outcome).get("uri").asText()).status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "2, --merge=all --incremental, --merge cannot go with --incremental",
        "2, --merge=../up, plain folder name",
        "2, --format=s2and-2, s2and-0.51 or s2and-1",
        "1, --block=nobody, has no block \"nobody\"",
        "1, --clusters=no-such-file.json, no-such-file.json: no such file",
        "1, --name-counts-index=no-such-folder, no-such-folder/manifest.json: is missing"
    })
    void aWrongPullGivesOneLineAndWritesNothing(int status, String options, String message) {
        List<Object> arguments = new ArrayList<>(List.of("pull", live, "--to", copy));
        arguments.addAll(List.of(options.split(" ")));

        Outcome outcome = Outcome.of(arguments.toArray());

        assertThat(outcome.status()).isEqualTo(status);
        assertThat(outcome.err()).contains(message).hasLineCount(1);
        assertThat(copy).doesNotExist();
    }

    private static JsonNode parse(Outcome outcome) throws IOException {
        assertThat(outcome.out()).as(outcome.err()).hasLineCount(1);
        return new ObjectMapper().readTree(outcome.out());
    }

    private static final class OneSignature implements BlockContent {
        @Override
        public String block() {
            return "a quill";
        }

        @Override
        public Coverage coverage() {
            return new Coverage(List.of());
        }

        @Override
        public Set<Table> changedSince(Coverage earlier) {
            return Set.of();
        }

        @Override
        public void write(Set<Table> wanted, TableSink sink) {
            for (Table table : List.of(Table.SIGNATURES, Table.PAPERS, Table.PAPER_AUTHORS)) {
                TableWriter writer = sink.begin(table);
                for (var column : table.columns()) {
                    if (!column.required()) {
                        writer.missing();
                    } else if (column.name().endsWith("position")) {
                        writer.int64(0);
                    } else {
                        writer.text(column.name().equals("paper_id") ? "p1" : "s1");
                    }
                }
                sink.end(writer);
            }
        }
    }
}
