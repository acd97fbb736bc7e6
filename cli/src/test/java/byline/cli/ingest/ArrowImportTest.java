package byline.cli.ingest;

import static byline.cli.ingest.ForeignDataset.row;
import static byline.cli.ingest.Sent.in;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import byline.sinks.read.Receipt;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrowImportTest {
    @TempDir
    private Path folder;

    @Test
    void everyTableBecomesEventsAndScatteredAuthorsFindTheirPaper() throws IOException {
        new ForeignDataset(folder)
                .table(
                        Table.SIGNATURES,
                        row("s", "p", "F", "", "L", "Jr", "A", "O", 1L, "a", "E", "I"),
                        row("t", "q", null, null, null, null, null, null, 0L, "a"))
                .table(Table.PAPERS, row("p", "T", "Has Abstract", "V", "J", 2020L, "en", true), row("q", null, ""))
                .table(Table.PAPER_AUTHORS, row("p", 2L, "C"), row("p", 0L, "A"), row("q", 0L, "Q"), row("p", 1L, "B"))
                .table(Table.SPECTER, row("p", new float[] {1, 2}))
                .table(Table.CLUSTER_SEEDS, row("s", "c"))
                .table(Table.CLUSTER_SEED_DISALLOWS, row("s", "t"))
                .table(Table.PROFILE_EXCLUSIONS, row("t", "s"))
                .table(Table.ALTERED_CLUSTER_SIGNATURES, row("s"));

        Sent sent = Sent.from(folder);

        assertThat(sent.events())
                .containsExactly(
                        in(
                                "a",
                                SignatureEvent.builder("s", "p", 1)
                                        .name("F", "", "L")
                                        .suffix("Jr")
                                        .affiliations(List.of("A"))
                                        .orcid("O")
                                        .email("E")
                                        .sourceAuthorIds(List.of("I"))
                                        .build()),
                        in("a", SignatureEvent.builder("t", "q", 0).build()),
                        in(
                                "a",
                                PaperEvent.metadata("p")
                                        .title("T")
                                        .hasAbstract(true)
                                        .venue("V")
                                        .journalName("J")
                                        .year(2020)
                                        .language("en", true)
                                        .authors("A", "B", "C")
                                        .build()),
                        in("a", PaperEvent.metadata("q").authors("Q").build()),
                        in("a", PaperEvent.vector("p", PaperPart.SPECTER2, new float[] {1, 2})),
                        in("a", SeedEvent.assignment("s", "c")),
                        in("a", SeedEvent.disallow("s", "t")),
                        in("a", SeedEvent.exclusion("t", "s")),
                        in("a", SeedEvent.altered("s")));
        assertThat(Sent.from(folder.toUri().toString(), Sent.USUAL).events()).isEqualTo(sent.events());
        assertThat(Sent.from(folder.resolve("manifest.json")).events()).isEqualTo(sent.events());
    }

    @Test
    void withTwoTablesOfVectorsOnlyTheAcceptedModelIsSent() throws IOException {
        dataset(folder, "a", "s")
                .table(Table.SPECTER, row("p", new float[] {1, 1}))
                .table(Table.SPECTER2, row("p", new float[] {2, 2}));

        Sent sent = Sent.from(folder);

        assertThat(sent.events()).hasSize(3).endsWith(in("a", PaperEvent.vector("p", PaperPart.SPECTER2, new float[] {
            2, 2
        })));
        assertThat(sent.summary().notes()).singleElement().asString().startsWith("the SPECTER vectors were not sent");
    }

    @Test
    void aBadRowAndADamagedDatasetAreNamedAndTheRestOfTheBundleIsSent() throws IOException {
        dataset(folder.resolve("a"), "a", "s", " ");
        dataset(folder.resolve("b"), "b", "t");
        Files.writeString(folder.resolve("b/papers.arrow"), "damaged");

        Sent sent = Sent.from(folder);

        assertThat(sent.events()).extracting(Sent.Keyed::block).containsExactly("a", "a");
        assertThat(sent.problems())
                .satisfiesExactlyInAnyOrder(
                        problem -> assertThat(problem).contains("a/signatures.arrow", "row", "signature_id is blank"),
                        problem -> assertThat(problem).contains("b/papers.arrow", "not an Arrow IPC file"));
    }

    @Test
    void aDatasetOfTheNewerGenerationIsHeldToItsDigests() throws IOException {
        dataset(folder, "a", "s");
        List<Sent.Keyed> older = Sent.from(folder).events();
        byte[] papers = Files.readAllBytes(folder.resolve("papers.arrow"));
        String manifest = Files.readString(folder.resolve("manifest.json"))
                .replace(
                        "\"schema\":\"feature_block_arrow_v2\"",
                        "'kind':'s2and_arrow_dataset','format_version':1,'files':{'papers':{'byte_count':"
                                + papers.length + ",'sha256':'DIGEST'}}");

        Files.write(folder.resolve("manifest.json"), Sent.json(manifest.replace("DIGEST", Sha256.of(papers))));
        assertThat(Sent.from(folder).events()).hasSize(2).isEqualTo(older);

        Files.write(folder.resolve("manifest.json"), Sent.json(manifest.replace("DIGEST", "0".repeat(64))));
        Sent damaged = Sent.from(folder);
        assertThat(damaged.events()).isEmpty();
        assertThat(damaged.problems()).singleElement().asString().contains("papers.arrow");
    }

    @Test
    void damageInALateBatchOfATableWithoutADigestSendsNothing() throws IOException {
        dataset(folder, "a", "s").table(Table.CLUSTER_SEEDS, row("s", "c"), row("s", "late"));
        Path seeds = folder.resolve("cluster_seeds.arrow");
        Files.writeString(seeds, Files.readString(seeds, ISO_8859_1).replace("late", "laté"), ISO_8859_1);

        Sent sent = Sent.from(folder);

        assertThat(sent.events()).isEmpty();
        assertThat(sent.problems()).singleElement().asString().contains("cluster_seeds.arrow, row 1", "UTF-8");
    }

    @Test
    void aPulledBlocksSpecterVectorsAreNotTakenForAnotherModels() throws IOException {
        dataset(folder, "a", "s").table(Table.SPECTER, row("p", new float[] {1, 2}));
        String manifest = Sha256.of(Files.readAllBytes(folder.resolve("manifest.json")));
        Files.write(folder.resolve(Receipt.PATH), new Receipt(manifest, "live/a", "a", 1, Map.of()).write());
        var both = new ImportOptions(List.of(PaperPart.SPECTER2, PaperPart.SPECTER), SeedKind.ASSIGNMENT);

        assertThat(Sent.from(folder.toString(), both).events())
                .endsWith(in("a", PaperEvent.vector("p", PaperPart.SPECTER, new float[] {1, 2})));
    }

    private static ForeignDataset dataset(Path folder, String block, String... signatures) throws IOException {
        return new ForeignDataset(folder)
                .signatures(block, signatures)
                .table(Table.PAPERS, row("p"))
                .table(Table.PAPER_AUTHORS, row("p", 0L, "A"));
    }
}
