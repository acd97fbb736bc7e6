package byline.sinks.validate;

import static byline.sinks.read.Samples.editBytes;
import static byline.sinks.read.Samples.editManifest;
import static byline.sinks.read.Samples.file;
import static byline.sinks.read.Samples.flipByte;
import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.manifest.Embeddings;
import byline.sinks.pull.Pulls;
import byline.sinks.read.Bundle;
import byline.sinks.read.FarStore;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.read.SampleBlock;
import byline.sinks.read.Samples;
import byline.sinks.table.Table;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each case breaks the folder of one dataset in a sound copy of a bundle. */
class FileRulesTest {
    private static final String INDEX = "signatures_batch_index";
    private static final String LAYOUT = "/physical_layout/tables/signatures";

    @TempDir
    static Path live;

    @TempDir
    Path dir;

    @BeforeAll
    static void publish() {
        Samples.publish(live, SampleBlock.quill(), SampleBlock.vellum());
    }

    static Stream<Arguments> broken051() {
        return Stream.of(
                broken("papers.arrow: is missing", d -> Samples.delete(file(d, "papers"))),
                broken("cluster_seeds.arrow: is missing", d -> Samples.delete(file(d, "cluster_seeds"))),
                broken("papers.arrow: is not an Arrow IPC file", d -> Samples.write(file(d, "papers"), "paper_id\n")),
                broken("papers.arrow: is cut short", d -> editBytes(file(d, "papers"), b -> Arrays.copyOf(b, 900))),
                broken(
                        "papers.arrow: is an Arrow stream",
                        d -> editBytes(file(d, "papers"), b -> Arrays.copyOfRange(b, 8, b.length))),
                broken(
                        "papers.arrow: has no column title",
                        d -> editBytes(file(d, "papers"), b -> Samples.bytes(file(d, "paper_authors")))),
                broken(
                        "paper_authors.arrow: position is int32, not int64",
                        d -> retype(d, Table.PAPER_AUTHORS, 1, new ArrowType.Int(32, true))),
                broken(
                        "paper_authors.arrow: paper_id is large_string, not string",
                        d -> retype(d, Table.PAPER_AUTHORS, 0, ArrowType.LargeUtf8.INSTANCE)),
                broken("manifest.json: is missing", d -> Samples.delete(d.resolve("manifest.json"))),
                broken(
                        "manifest.json: is damaged: it is not valid JSON",
                        d -> Samples.write(d.resolve("manifest.json"), "{\"schema\":")),
                manifest("schema is \"v1\", not \"feature_block_arrow_v2\"", m -> m.put("schema", "v1")),
                manifest("name_tuples is missing", m -> m.remove("name_tuples")),
                manifest("signature_count is 5, not 4", m -> m.put("signature_count", 5)),
                manifest("paper_count is missing, not 3", m -> m.remove("paper_count")),
                manifest(
                        "specter.dimension is 768, not 3",
                        m -> m.withObject("/specter").put("dimension", 768)),
                manifest(
                        "paths has no paper_authors",
                        m -> m.withObject("/paths").remove("paper_authors")),
                manifest("paths has name_pairs", m -> m.withObject("/paths").put("name_pairs", "name_pairs.arrow")),
                manifest("paths has name_tuples", m -> m.withObject("/paths").put("name_tuples", "tuples.txt")),
                manifest("paths has no " + INDEX, m -> m.withObject("/paths").remove(INDEX)),
                manifest(
                        "physical_layout.schema is \"x\"",
                        m -> m.withObject("/physical_layout").put("schema", "x")),
                manifest(
                        "signatures.row_count is 9, not 4",
                        m -> m.withObject(LAYOUT).put("row_count", 9)),
                manifest(
                        "signatures.record_batch_count is 2, not 1",
                        m -> m.withObject(LAYOUT).put("record_batch_count", 2)),
                manifest(
                        "signatures.actual_max_batch_rows is 2, not 4",
                        m -> m.withObject(LAYOUT).put("actual_max_batch_rows", 2)),
                manifest(
                        "max_record_batch_rows is 3, but a batch has 4 rows",
                        m -> m.withObject(LAYOUT).put("max_record_batch_rows", 3)),
                manifest(
                        "is not an index of signature_id",
                        m -> m.withObject("/paths").put(INDEX, "papers.papers_batch_index.bin")),
                index("starts with \"S2ABI003\", not S2ABI002", 7),
                index("claims 5 records for a table of 4 rows", 8),
                index("was made for a file of", 16),
                index("its fingerprint is not that of its table", 32),
                index("record 1 is the first that does not match", 56),
                index("record 3 is the first that does not match", -8),
                broken(
                        "index.bin: has 88 bytes, and 4 records need 104",
                        d -> editBytes(file(d, INDEX), b -> Arrays.copyOf(b, 88))),
                broken("index.bin: is cut short", d -> Samples.write(file(d, INDEX), "")),
                broken(
                        "key.json: the cluster \"c\" holds \"7\", which is not in signatures",
                        d -> answerKey(d, "{\"c\": {\"signature_ids\": [\"s1\", 7]}}")),
                broken("key.json: the cluster \"c\" has no list of ids", d -> answerKey(d, "{\"c\": [\"s1\"]}")),
                broken("has no column author_block, which evaluation needs", d -> {
                    answerKey(d, "{}");
                    Samples.writeArrow(
                            file(d, "signatures"),
                            new Schema(Table.SIGNATURES.schema(0).getFields().subList(0, 9)),
                            SampleBlock.quill().rows(Table.SIGNATURES));
                }),
                broken("manifest.json: is missing", d -> listNameCounts(d, d.resolveSibling("nowhere"))),
                broken(
                        "is a name-count index for s2and-1, which s2and-0.51 cannot use",
                        d -> nameCounts(d, Format.S2AND_1)),
                broken(
                        "last.bin: does not start with S2NCI001",
                        d -> flipByte(nameCounts(d, Format.S2AND_0_51).resolve("generations/gen-0a/last.bin"), 0)),
                root("schema is missing", m -> m.remove("schema")),
                root("has source_path", m -> m.put("source_path", "somewhere")),
                root(
                        "\"c\" is in datasets but not in dataset_manifests",
                        m -> m.withArray("datasets").add("c")),
                root(
                        "lists \"a_quill\" twice",
                        m -> m.withArray("dataset_manifests").add(m.at("/dataset_manifests/0"))),
                root(
                        "its SHA-256 is not the one in its manifest",
                        m -> m.withObject("/dataset_manifests/0").put("manifest_sha256", "0")),
                root(
                        "but its manifest says 1",
                        m -> m.withObject("/dataset_manifests/0").put("manifest_size_bytes", 1)));
    }

    static Stream<Arguments> broken1() {
        return Stream.of(
                manifest("a 1.0 manifest must have exactly", m -> m.putNull("dataset")),
                manifest("format_version is 2, not 1", m -> m.put("format_version", 2)),
                manifest("files must have exactly", m -> m.withObject("/files").remove("specter")),
                manifest(
                        "files must have exactly",
                        m -> m.withObject("/files/cluster_seeds").put("byte_count", 1)),
                manifest(
                        "files.papers must have exactly a byte_count and a sha256",
                        m -> m.withObject("/files/papers").remove("sha256")),
                manifest(
                        "paths has no specter_batch_index",
                        m -> m.withObject("/paths").remove("specter_batch_index")),
                manifest(
                        "papers.arrow: is damaged: its SHA-256",
                        m -> m.withObject("/files/papers").put("sha256", "0".repeat(64))),
                index("starts with \"S2ABI002\", not S2ABI003", 7),
                broken(
                        "row 0: predicted_language, is_reliable and language_reliability must be all set",
                        d -> Samples.writeArrow(
                                file(d, "papers"),
                                Table.PAPERS.schema(0),
                                SampleBlock.quill().rows(Table.PAPERS))),
                broken(
                        "row 0: the pair \"s1\", \"s3\" lies within one seed cluster",
                        d -> Samples.writeArrow(
                                file(d, "cluster_seeds"),
                                Table.CLUSTER_SEEDS.schema(0),
                                List.of(List.of("s1", "c"), List.of("s3", "c")))),
                broken("is a name-count index for s2and-0.51", d -> nameCounts(d, Format.S2AND_0_51)),
                broken(
                        "first.bin: is damaged",
                        d -> flipByte(nameCounts(d, Format.S2AND_1).resolve("first.bin"), -1)),
                broken("was made with another name-count index", d -> {
                    nameCounts(d, Format.S2AND_1);
                    editManifest(
                            d,
                            m -> m.withObject("/files/name_counts_index")
                                    .put("byte_count", 1)
                                    .put("sha256", "0"));
                }));
    }

    static Stream<Arguments> brokenCollections() {
        return Stream.of(
                root("a 1.0 root manifest must have exactly", m -> m.put("note", "")),
                root("lists no dataset", m -> m.putObject("dataset_manifests")),
                root(
                        "the entry \"a_quill\" must have exactly",
                        m -> m.withObject("/dataset_manifests/a_quill").remove("sha256")),
                manifest("its SHA-256 is not the one in its manifest", m -> {}));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("broken051")
    void aBroken051BundleIsRejected(String fault, Consumer<Path> breaking) {
        assertRejected(Format.S2AND_0_51, breaking, dir, fault);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("broken1")
    void aBroken1DatasetIsRejected(String fault, Consumer<Path> breaking) {
        assertRejected(Format.S2AND_1, breaking, dir.resolve("a_quill"), fault);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("brokenCollections")
    void aBroken1CollectionIsRejected(String fault, Consumer<Path> breaking) {
        assertRejected(Format.S2AND_1, breaking, dir, fault);
    }

    private void assertRejected(Format format, Consumer<Path> breaking, Path checked, String fault) {
        Pulls.into(dir).as(format).from(live);
        // Without its receipt the copy is like anyone's: only the rule in question can catch the fault.
        Samples.delete(dir.resolve("a_quill/byline-pull.json"));
        assertThat(Faults.in(checked)).isEmpty();

        breaking.accept(dir.resolve("a_quill"));

        assertThat(Faults.in(checked)).anySatisfy(found -> assertThat(found).contains(fault));
    }

    @Test
    void aWholeLanguageOverrideIsSoundIn1() {
        Pulls.into(dir).as(Format.S2AND_1).from(live);
        List<Field> fields = new ArrayList<>(Table.PAPERS.schema(0).getFields());
        fields.add(Field.nullable("language_reliability", new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE)));
        List<List<Object>> rows = List.of(
                Arrays.asList("p1", "", "", "", "", 1L, "en", true, 0.9),
                Arrays.asList("p2", "", "", "", "", 1L, null, null, null),
                Arrays.asList("p3", "", "", "", "", 1L, null, null, 0.9));
        Samples.writeArrow(dir.resolve("a_quill/papers.arrow"), new Schema(fields), rows);

        assertThat(Faults.in(dir))
                .filteredOn(fault -> fault.contains("language"))
                .singleElement()
                .asString()
                .contains("row 2");
    }

    @Test
    void aCompressedFileIsRejectedThoughPyarrowWouldReadIt() throws IOException {
        Samples.foreign(dir, SampleBlock.quill());
        try (InputStream compressed = getClass().getResourceAsStream("zstd-seeds.arrow")) {
            Files.write(dir.resolve("cluster_seeds.arrow"), compressed.readAllBytes());
        }

        assertThat(Faults.in(dir)).singleElement().asString().startsWith("cluster_seeds.arrow: is compressed");
    }

    @Test
    void oneGiantBatchIsAFaultOnceTheManifestPromisesALayout() {
        SampleBlock block = SampleBlock.quill();
        for (int i = 0; i < 2_047; i++) {
            block.add(Table.SPECTER2, "x" + i, List.of(0f, 0f, 0f));
        }
        assertThat(Faults.in(Samples.foreign(dir, block))).isEmpty();

        editManifest(
                dir,
                m -> m.withObject("/physical_layout")
                        .put("schema", "s2and_arrow_physical_v1")
                        .withObject("/tables/specter"));

        assertThat(Faults.in(dir))
                .containsExactly("specter2.arrow: has a record batch of 2049 rows, and the limit is 2048");
    }

    @Test
    void aLiveBundleIsHeldAgainstItsDigestsItsFolderNamesAndItsRoot() throws IOException {
        SampleBlock both = SampleBlock.quill().add(Table.SPECTER, "p1", List.of(1f, 1f, 1f));
        Samples.publish(dir, new Embeddings(List.of(Table.SPECTER2, Table.SPECTER), 3), both);
        Samples.write(dir.resolve("byline.json"), "{}");
        Samples.write(dir.resolve("manifest.json"), """
                {"schema": "inference_arrow_bundle_v1",
                 "dataset_manifests": [{"dataset": "a_quill", "manifest_path": "a_quill/manifest.json"}]}""");
        flipByte(file(dir.resolve("a_quill"), "specter1"), 7);
        Files.move(dir.resolve("a_quill"), dir.resolve("renamed"));

        assertThat(Faults.in(dir))
                .containsExactlyInAnyOrder(
                        "byline.json: is damaged: \"format_version\" is missing or of the wrong type",
                        "manifest.json: belongs to the block \"a quill\", whose folder is a_quill",
                        "specter.arrow: is damaged: its SHA-256 is not the one in its manifest",
                        "specter.specter_batch_index.bin: its fingerprint is not that of its table, so it was made for other bytes",
                        "manifest.json: lists \"a_quill\", which has no manifest");
    }

    @Test
    void aLiveDatasetWhoseFilesAreRetiredMeanwhileIsReadAgain() {
        SampleBlock block = SampleBlock.quill();
        Samples.publish(dir, block);
        List<Fault> faults = new ArrayList<>();
        Findings findings = new Findings(faults::add);
        FarStore store =
                FarStore.cleanedMidway(dir, block.add(Table.CLUSTER_SEEDS, "s4", "c4"), "a_quill", "cluster_seeds");

        try (Bundle bundle = new Bundle(store)) {
            Validation.run(bundle, Map.of(), Requirements.NONE, findings);
        }

        assertThat(faults).isEmpty();
        assertThat(findings.summary().rows()).isEqualTo(21);
    }

    @Test
    void aPlaceWithNoDatasetIsNeverValid() {
        assertThat(Faults.in(dir)).singleElement().asString().endsWith("holds no dataset");
        assertThat(Faults.in(dir.resolve("gone"))).containsExactly("gone: does not exist");
        assertThat(Faults.in(Samples.write(dir.resolve("notes.txt"), "x")))
                .singleElement()
                .asString()
                .contains("is neither");
    }

    private static Arguments broken(String fault, Consumer<Path> breaking) {
        return Arguments.of(fault, breaking);
    }

    private static Arguments manifest(String fault, Consumer<ObjectNode> edit) {
        return broken(fault, dataset -> editManifest(dataset, edit));
    }

    private static Arguments root(String fault, Consumer<ObjectNode> edit) {
        return broken(fault, dataset -> editManifest(dataset.getParent(), edit));
    }

    private static Arguments index(String fault, int flippedByte) {
        return broken("index.bin: " + fault, dataset -> flipByte(file(dataset, INDEX), flippedByte));
    }

    private static void retype(Path dataset, Table table, int column, ArrowType type) {
        List<Field> fields = new ArrayList<>(table.schema(0).getFields());
        fields.set(column, Field.nullable(fields.get(column).getName(), type));
        Samples.writeArrow(file(dataset, table.key()), new Schema(fields), List.of());
    }

    private static void answerKey(Path dataset, String json) {
        Samples.write(dataset.resolve("key.json"), json);
        editManifest(dataset, m -> m.withObject("/paths").put("clusters", "key.json"));
    }

    private static Path nameCounts(Path dataset, Format format) {
        Path index = Samples.nameCounts(dataset.resolveSibling("name_counts_index"), format);
        listNameCounts(dataset, index);
        return index;
    }

    private static void listNameCounts(Path dataset, Path index) {
        editManifest(
                dataset,
                m -> m.withObject("/paths")
                        .put("name_counts_index", dataset.relativize(index).toString()));
    }
}
