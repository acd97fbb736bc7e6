package byline.sinks.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.Retirement;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.read.Samples;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestRoundTripTest {
    private static final String FOLDER = "7-00000000000000ab/";

    @ParameterizedTest
    @CsvSource({
        "SPECTER2,         specter2, specter2,        ",
        "SPECTER,          specter,          ,        ",
        "SPECTER2 SPECTER, specter2, specter2, specter",
        "SPECTER SPECTER2, specter,  specter2,        ",
        "'',                      ,          ,        "
    })
    void eachChoiceOfEmbeddingsHasItsKeysAndIsReadBack(String models, String selected, String second, String first)
            throws Exception {
        DatasetManifest manifest = manifest(Stream.of(models.split(" "))
                .filter(name -> !name.isEmpty())
                .map(Table::valueOf)
                .toList());
        byte[] bytes = ManifestWriter.write(manifest);

        assertThat(ManifestReader.read(bytes)).isEqualTo(manifest);
        JsonNode json = Samples.JSON.readTree(bytes);
        assertListed(json, "specter", selected);
        assertListed(json, "specter2", second);
        assertListed(json, "specter1", first);
    }

    private static void assertListed(JsonNode json, String key, String stem) {
        JsonNode layout = json.at("/physical_layout/tables/" + key);
        assertThat(Arrays.asList(
                        json.at("/paths/" + key).textValue(),
                        json.at("/paths/" + key + "_batch_index").textValue(),
                        layout.path("batch_index_path_key").textValue()))
                .isEqualTo(
                        stem == null
                                ? Arrays.asList(null, null, null)
                                : List.of(
                                        FOLDER + stem + ".arrow",
                                        FOLDER + stem + ".specter_batch_index.bin",
                                        key + "_batch_index"));
    }

    @Test
    void anyFieldMissingFromTheBylineObjectIsDamage() throws IOException {
        byte[] bytes = ManifestWriter.write(manifest(List.of(Table.SPECTER2)));
        for (var field : Samples.JSON.readTree(bytes).get("byline").properties()) {
            ObjectNode json = (ObjectNode) Samples.JSON.readTree(bytes);
            json.withObjectProperty("byline").remove(field.getKey());

            assertRefused(json.toString(), true, field.getKey());
        }
    }

    @Test
    void aForeignOrNewerManifestIsNotTakenForADamagedOne() {
        String text = new String(ManifestWriter.write(manifest(List.of())), UTF_8);

        assertRefused(text.replace("\"byline\":", "\"other\":"), false, "not written by Byline");
        assertRefused(text.replace("\"format_version\":1", "\"format_version\":2"), false, "newer Byline");
        assertRefused(text.substring(0, 200), true, "not valid JSON");
        assertRefused(text + "{}", true, "something follows");
        assertRefused(text.replace(FOLDER + "papers.arrow", "../papers.arrow"), true, "paths.papers");
    }

    @Test
    void theRootManifestAndTheIdentityAreReadBack() throws Exception {
        ByteArrayOutputStream root = new ByteArrayOutputStream();
        RootManifest.write(root, 4, sink -> {
            sink.accept("a_quill");
            sink.accept("b_vellum");
        });
        List<String> names = new ArrayList<>();
        assertThat(RootManifest.read(new ByteArrayInputStream(root.toByteArray()), names::add))
                .isEqualTo(4);
        assertThat(names).containsExactly("a_quill", "b_vellum");

        var identity = new BundleIdentity("id", manifest(List.of(Table.SPECTER)).lineage(), Instant.EPOCH, "starts");
        assertThat(BundleIdentity.read(identity.write())).isEqualTo(identity);
    }

    private static void assertRefused(String manifest, boolean damaged, String reason) {
        assertThatExceptionOfType(ManifestException.class)
                .isThrownBy(() -> ManifestReader.read(manifest.getBytes(UTF_8)))
                .withMessageContaining(reason)
                .returns(damaged, ManifestException::isDamaged);
    }

    private static DatasetManifest manifest(List<Table> models) {
        Map<Table, TableFiles> tables = new EnumMap<>(Table.class);
        Stream.concat(Stream.of(Table.SIGNATURES, Table.PAPERS, Table.PAPER_AUTHORS), models.stream())
                .forEach(table -> tables.put(
                        table,
                        new TableFiles(
                                file(table.fileName()),
                                file(table.indexFileName()),
                                new Layout(table.ordinal(), 2, 1))));
        tables.put(Table.CLUSTER_SEEDS, new TableFiles(file("cluster_seeds.arrow"), null, new Layout(3, 0, 0)));
        Instant now = Instant.parse("2030-01-02T03:04:05.678Z");
        return new DatasetManifest(
                "é \"quill\"\n",
                7,
                "7-00000000000000ab",
                now,
                new Lineage(
                        List.of(new Lineage.Topic("a", "1"), new Lineage.Topic("b", "2")), new Embeddings(models, 8)),
                new Coverage(List.of(new Coverage.Span(1, 3, 5, 1L << 40), new Coverage.Span(0, 0, 0, 0))),
                tables,
                Map.of(Table.SIGNATURES, 2L, Table.PROFILE_EXCLUSIONS, 7L),
                Map.of(Withheld.PAPERS, 4L),
                List.of(new Retirement(7, now, List.of("6-00000000000000cd/papers.arrow"))),
                "../name_counts_index");
    }

    private static DataFile file(String name) {
        return new DataFile(FOLDER + name, name.length(), "digest of " + name);
    }
}
