package byline.sinks.export;

import static byline.sinks.read.Samples.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.read.Bundle;
import byline.sinks.read.FarStore;
import byline.sinks.read.SampleBlock;
import byline.sinks.read.Samples;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import byline.sinks.validate.Faults;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The artifact's documents. The rows of its splits are compared by a check that has Hugging Face read them. */
class ExportTest {
    @TempDir
    Path dir;

    private final SampleBlock vellum = SampleBlock.vellum();
    private Path live;
    private Path out;
    private Path manifest;

    @BeforeEach
    void publish() {
        live = Samples.publish(dir.resolve("live"), SampleBlock.quill(), vellum);
        out = dir.resolve("out 100%");
        manifest = out.resolve("data.json");
    }

    @Test
    void eachTableIsASplitAcrossBlocksAndTheReferenceNamesTheManifestByItsDigest() throws IOException {
        JsonNode reference = export();

        assertThat(rowsBySplit(reference))
                .isEqualTo(Map.of(
                        "signatures",
                        5,
                        "papers",
                        4,
                        "paper_authors",
                        8,
                        "specter2",
                        2,
                        "cluster_seeds",
                        2,
                        "cluster_seed_disallows",
                        1,
                        "altered_cluster_signatures",
                        1,
                        "profile_exclusions",
                        1));
        assertThat(reference.get("uri").asText()).isEqualTo("file://" + manifest);
        assertThat(reference.get("fingerprint").asText()).isEqualTo(Sha256.of(Samples.bytes(manifest)));
        assertThat(reference.at("/splits/specter2/features")).isEqualTo(Samples.JSON.readTree("""
                {"paper_id": {"dtype": "string", "_type": "Value"},
                 "embedding": {"feature": {"dtype": "float32", "_type": "Value"}, "length": 3, "_type": "Sequence"},
                 "block": {"dtype": "string", "_type": "Value"}}"""));
        assertThat(contents(out)).hasSize(9);
        assertThat(Faults.in(manifest)).isEmpty();
    }

    @Test
    void aTableWithNoRowsStillHasItsFile() throws IOException {
        assertThat(rowsBySplit(export("b vellum"))).hasSize(8).containsEntry("cluster_seeds", 0);
        assertThat(Faults.in(manifest)).isEmpty();
    }

    @Test
    void theRevisionFollowsTheGenerationsThatWereRead() throws IOException {
        JsonNode first = export();
        assertThat(export()).isEqualTo(first);

        FarStore source = FarStore.cleanedMidway(live, vellum.signature("s10", "p9"), "b_vellum", "signatures");
        JsonNode midway = export(source, new LocalStore(out), "b vellum");

        assertThat(midway).isEqualTo(export("b vellum"));
        assertThat(rowsBySplit(midway)).containsEntry("signatures", 2);
        assertThat(export().get("revision")).isNotEqualTo(first.get("revision"));
    }

    @Test
    void aBucketGetsTheManifestLastAndUrisThatKeepTheConnectionId() throws IOException {
        FarStore target = new FarStore(out);

        export(new LocalStore(live), target);

        assertThat(target.written).hasSize(9).endsWith("data.json");
        assertThat(Samples.json(manifest).at("/splits/papers/uri").asText())
                .isEqualTo("s3://airflow_conn@far/away/data.json.split-00001.parquet");
    }

    @Test
    void aFailedExportLeavesTheEarlierArtifact() throws IOException {
        export();
        Map<String, String> before = contents(out);
        Samples.flipByte(Samples.file(live.resolve("b_vellum"), Table.PAPERS.key()), 700);

        assertThatThrownBy(this::export).hasMessageContainingAll("papers.arrow", "SHA-256");
        assertThatThrownBy(() -> export("z nobody")).hasMessageContaining("z nobody");
        assertThat(contents(out)).isEqualTo(before);
    }

    @Test
    void aFileThatIsNoArtifactIsNotReplaced() {
        Samples.write(manifest, "{\"schema\": \"inference_arrow_bundle_v1\"}");

        assertThatThrownBy(this::export).hasMessageContaining("is no Parquet artifact's manifest");
    }

    @Test
    void validateRejectsABrokenArtifact() throws IOException {
        assertRejected("version is 2, not 1", m -> m.put("version", 2));
        assertRejected(
                "splits.papers.rows is 9, not 4",
                m -> m.withObject("/splits/papers").put("rows", 9));
        assertRejected(
                "is not an absolute URI beside",
                m -> m.withObject("/splits/papers").put("uri", "data.json.split-00001.parquet"));
        assertRejected(
                "is not made of Value",
                m -> m.withObject("/splits/specter2/features/embedding").put("_type", "Array2D"));
        assertRejected(
                "feature_order is",
                m -> m.withArray("/splits/papers/feature_order").add("title").remove(1));
        assertRejected(
                "split-00002.parquet: is damaged",
                m -> Samples.flipByte(out.resolve("data.json.split-00002.parquet"), 9));
        assertRejected(
                "split-00000.parquet: is missing", m -> Samples.delete(out.resolve("data.json.split-00000.parquet")));
        assertRejected(
                "is not a whole Parquet file",
                m -> m.withObject("/splits/signatures")
                        .put(
                                "sha256",
                                Sha256.of(Samples.bytes(
                                        Samples.write(out.resolve("data.json.split-00000.parquet"), "PAR1")))));
    }

    private void assertRejected(String fault, Consumer<ObjectNode> breaking) throws IOException {
        export();
        ObjectNode json = Samples.json(manifest);
        breaking.accept(json);
        Samples.write(manifest, json.toString());

        assertThat(Faults.in(manifest)).singleElement().asString().contains(fault);
    }

    private JsonNode export(String... blocks) throws IOException {
        return export(new LocalStore(live), new LocalStore(out), blocks);
    }

    private static JsonNode export(ObjectStore source, ObjectStore target, String... blocks) throws IOException {
        try (Bundle bundle = new Bundle(source);
                target) {
            return Samples.JSON.readTree(new Export(bundle, target, "data.json").run(List.of(blocks)));
        }
    }

    private static Map<String, Integer> rowsBySplit(JsonNode reference) {
        return reference.get("splits").properties().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, split -> split.getValue().get("rows").asInt()));
    }
}
