package byline.cli.ingest;

import static byline.cli.ingest.Sent.in;
import static byline.cli.ingest.Sent.json;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.EventType;
import byline.serdes.event.Event;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class S2andJsonTest {
    /** Signatures 1 to 3 are in block a and 4 is in block b. All cite paper 10. */
    private static final String SIGNATURES = IntStream.rangeClosed(1, 4)
            .mapToObj(id ->
                    "'" + id + "':{'paper_id':10,'author_info':{'position':0,'block':'" + (id < 4 ? "a" : "b") + "'}}")
            .collect(Collectors.joining(",\n", "{", "}"));

    private static final String PAPERS = "{'10':{'authors':[{'author_name':'A'}]}}";

    @TempDir
    private Path folder;

    @Test
    void everyFieldIsTakenFromItsPlace() throws IOException {
        write("x_signatures.json", """
                [{'signature_id':5,'paper_id':1372835708082851841,'sourced_author_ids':[8,null],'given_name':'ignored',
                  'author_info':{'block':'a q','given_block':'no','position':1,'first':'Ada','middle':'','last':'Q','suffix':null,
                                 'email':'e','affiliations':null,'source_id_source':'ORCID','source_ids':['o1','o2']}}]""");
        write("X_Papers.JSON", """
                {'1372835708082851841':{'title':'T','abstract':'text','venue':'','journal_name':'J','year':'','references':[1],
                  'authors':[{'position':4,'author_name':'B'},{'position':null,'author_name':'Ada Q'}]},
                 '2':{'title':'Not cited'}}""");

        Sent sent = Sent.from(folder);

        assertThat(sent.events())
                .containsExactly(
                        in(
                                "a q",
                                SignatureEvent.builder("5", "1372835708082851841", 1)
                                        .name("Ada", null, "Q")
                                        .email("e")
                                        .orcid("o1")
                                        .sourceAuthorIds(List.of("8"))
                                        .build()),
                        in(
                                "a q",
                                PaperEvent.metadata("1372835708082851841")
                                        .title("T")
                                        .hasAbstract(true)
                                        .journalName("J")
                                        .author(4, "B")
                                        .author(1, "Ada Q")
                                        .build()));
        assertThat(sent.summary().notes()).containsExactly("papers left out because no signature cites their paper: 1");
    }

    @Test
    void aPaperGoesOnceToEachBlockThatCitesIt() throws IOException {
        write("signatures.json", SIGNATURES);
        write("papers.json", PAPERS);

        assertThat(Sent.from(folder).of(EventType.PAPER))
                .extracting(Sent.Keyed::block)
                .containsExactly("a", "b");
    }

    @Test
    void aFolderWithoutPapersIsSentWithANote() throws IOException {
        write("signatures.json", SIGNATURES);
        write("clusters.json", "{'c':{'signature_ids':['1']}}");

        IngestSummary summary = Sent.from(folder).summary();

        assertThat(summary.events()).isEqualTo(4);
        assertThat(summary.badEntries()).isZero();
        assertThat(summary.text()).contains("has no papers.json, so its signatures will be withheld");
    }

    @Test
    void badEntriesAndACutFileAreNamedAndWhatCameBeforeIsSent() throws IOException {
        Path signatures = write("signatures.json", SIGNATURES.replace("'2':{'paper_id':10", "'2':{'paperid':10"));
        Path papers = write("papers.json", "{'10':{'year':'soon'},\n'11':{");

        Sent sent = Sent.from(folder);

        assertThat(sent.events()).hasSize(3);
        assertThat(sent.problems())
                .hasSize(3)
                .startsWith(
                        signatures + ":2: entry \"2\": paper_id is missing; there are \"paperid\"",
                        papers + ":1: entry \"10\": year is not a number: \"soon\"");
        assertThat(sent.problems().get(2)).startsWith(papers + ":2: not valid JSON");
        assertThat(sent.summary().text()).contains("will be withheld until they arrive: 1");
    }

    @Test
    void classicSeedsMakeAClusterOfEachComponentAcrossBlocks() throws IOException {
        write("signatures.json", SIGNATURES);
        write(
                "cluster_seeds.json",
                "{'1':{'4':'require','3':'disallow'},'2':{'4':'Require'},'3':{'3':'require','4':'disallow'}}");
        write("altered_cluster_signatures.txt", "\ufeff1\r\n\r\n");

        Sent sent = Sent.from(folder);

        String joined = ClusterIds.derive("", List.of("1", "2", "4"));
        assertThat(sent.of(EventType.SEED))
                .containsExactlyInAnyOrder(
                        in("a", SeedEvent.assignment("1", joined)),
                        in("a", SeedEvent.assignment("2", joined)),
                        in("b", SeedEvent.assignment("4", joined)),
                        in("a", SeedEvent.assignment("3", ClusterIds.derive("", List.of("3")))),
                        in("a", SeedEvent.disallow("1", "3")),
                        in("a", SeedEvent.altered("1")));
        assertThat(sent.problems()).containsExactly("skipped the pair \"3\", \"4\": it spans two blocks");
        assertThat(sent.summary().badEntries()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'require':{'1':7,'4':'7'},'disallow':[[1,2],['1','3']]}",
                "{'Disallow':{'1':[2,3]},'require':{'7':[1,'4']}}"
            })
    void serviceSeedsKeepTheirClusterIds(String seeds) throws IOException {
        assertThat(request("'cluster_seeds':" + seeds).of(EventType.SEED))
                .containsExactlyInAnyOrder(
                        in("a", SeedEvent.assignment("1", "7")), in("b", SeedEvent.assignment("4", "7")),
                        in("a", SeedEvent.disallow("1", "2")), in("a", SeedEvent.disallow("1", "3")));
    }

    @Test
    void groupsThatShareAMemberAreOneCluster() throws IOException {
        assertThat(request("'cluster_seeds':{'require':[[1,2],[3,2],[]],'disallow':null}")
                        .of(EventType.SEED))
                .extracting(sent -> ((SeedEvent) sent.event()).clusterId())
                .isEqualTo(Collections.nCopies(3, ClusterIds.derive("", List.of("3", "2", "1"))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"[[2,1]]", "{'2':[1]}", "[{'anchor_signature_id':2,'excluded_signature_id':1}]"})
    void exclusionsKeepTheirDirection(String exclusions) throws IOException {
        assertThat(request("'profile_exclusions':" + exclusions + ",'altered_cluster_signatures':[2]")
                        .of(EventType.SEED))
                .containsExactly(in("a", SeedEvent.exclusion("2", "1")), in("a", SeedEvent.altered("2")));
    }

    @Test
    void aStrangerAndASignatureInTwoClustersAreBadEntries() throws IOException {
        Sent sent = request("'cluster_seeds':{'require':{'x':[9,1],'y':[1,2]}}");

        assertThat(sent.of(EventType.SEED))
                .containsExactly(in("a", SeedEvent.assignment("1", "x")), in("a", SeedEvent.assignment("2", "y")));
        assertThat(sent.problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("signature \"9\" is not among those sent"),
                        problem -> assertThat(problem).contains("signature \"1\" is required in two clusters"));
    }

    @Test
    void vectorsTakeTheFirstModelAndSeedsMayBePredictions() throws IOException {
        Path file = write(
                "request.json",
                "{'signatures':" + SIGNATURES
                        + ",'specter_embeddings':{'10':[1,0.1]},'cluster_seeds':{'require':{'1':'c'}}}");

        Sent sent = Sent.from(
                file.toString(),
                new ImportOptions(List.of(PaperPart.SPECTER, PaperPart.SPECTER2), SeedKind.PREDICTION));

        Event vector = PaperEvent.vector("10", PaperPart.SPECTER, new float[] {1, 0.1f});
        assertThat(sent.events()).endsWith(in("a", vector), in("b", vector), in("a", SeedEvent.prediction("1", "c")));
        assertThat(Sent.from(file.toString(), new ImportOptions(List.of(), SeedKind.ASSIGNMENT))
                        .summary()
                        .text())
                .contains("0 vectors", "--embeddings is none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'papers':{'10':{'titel':'T'}}                                                     | titel | title
            'papers':{'10':{'journalName':'J'}}                                               | journalName | journal_name
            'papers':{'10':{'authors':[{'author_mame':'A'}]}}                                 | authors.author_mame | author_name
            'signatures':{'5':{'paper_id':1,'author_info':{'position':0,'block':'a','frst':'A'}}} | author_info.frst | first
            'cluster_seed':{'require':{'1':'c'}}                                              | cluster_seed | cluster_seeds
            """)
    void aMisspeltFieldIsNamedWithItsLine(String section, String typed, String meant) throws IOException {
        Sent sent = Sent.fromInput(json("{'papers':{},\n" + section + ",\n'signatures':" + SIGNATURES + "}"));

        assertThat(sent.events()).hasSize(4);
        assertThat(sent.problems())
                .singleElement()
                .asString()
                .startsWith("standard input:2: ")
                .endsWith("unknown field \"" + typed + "\"; did you mean " + meant + "?");
    }

    @Test
    void otherFieldsAndANearNameBesideTheRightOneAreIgnored() throws IOException {
        write("signatures.json", SIGNATURES);
        write("papers.json", "{'10':{'title':'T','titles':['U'],'value':1,'type':'x','venues':null}}");

        Sent sent = Sent.from(folder);

        assertThat(sent.problems()).isEmpty();
        assertThat(sent.events())
                .contains(in("a", PaperEvent.metadata("10").title("T").build()));
    }

    /** From standard input and with the signatures last, which is the hardest way. */
    private static Sent request(String sections) throws IOException {
        Sent sent = Sent.fromInput(
                json("{'model':'any'," + sections + ",'papers':" + PAPERS + ",'signatures':" + SIGNATURES + "}"));
        assertThat(sent.summary().papers()).isEqualTo(2);
        return sent;
    }

    private Path write(String name, String singleQuoted) throws IOException {
        return Files.write(folder.resolve(name), json(singleQuoted));
    }
}
