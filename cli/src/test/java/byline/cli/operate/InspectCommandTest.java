package byline.cli.operate;

import static byline.cli.operate.Upstream.json;
import static byline.serdes.event.SeedEvent.assignment;
import static byline.serdes.event.SeedEvent.prediction;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SignatureEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectCommandTest {
    private static final String BLOCK = "a quill";

    @TempDir
    static Path bundle;

    private static Upstream upstream;

    @BeforeAll
    static void publish() throws Exception {
        upstream = new Upstream();
        upstream.send(
                1,
                BLOCK,
                PaperEvent.metadata("ink").authors("Ada Quill").build(),
                PaperEvent.metadata("blank").authors(" ").build(),
                PaperEvent.metadata("uncited").authors("Ada Quill").build(),
                PaperEvent.metadata("refused")
                        .authors("Ada Quill")
                        .year(20_190_000_000L)
                        .build(),
                signature("contested", "ink"),
                signature("contested", "ink").withVersion(5L),
                signature("contested", "ink").withVersion(5L),
                signature("contested", "blank").withVersion(4L),
                signature("other", "ink"),
                signature("unassigned", "ink"),
                signature("authorless", "blank"),
                signature("waiting", "refused"),
                assignment("contested", "c"),
                prediction("contested", "d"),
                prediction("other", "c"),
                SeedEvent.disallow("other", "contested"),
                SeedEvent.exclusion("other", "waiting"),
                SeedEvent.altered("other"),
                prediction("unassigned", "e"),
                assignment("unassigned", "e").asDelete());
        upstream.send(1, "late", signature("s", "p"));
        upstream.byline("replay", "--output", bundle);
        upstream.send(
                2,
                "late",
                PaperEvent.metadata("p").title("\033[2J\u202e\n").authors("Bo").build());
    }

    @AfterAll
    static void stop() {
        upstream.close();
    }

    @Test
    void aBlockIsShownFromItsManifestAlone() throws Exception {
        JsonNode block = json(
                upstream.attempt("inspect", bundle, "--block", BLOCK, "--json").out());

        assertThat(block.get("signatures").asInt()).isEqualTo(3);
        assertThat(block.get("unseeded_signatures").asInt()).isEqualTo(2);
        assertThat(block.get("withheld")).isEqualTo(json("""
                {"signatures_without_paper": 1, "signatures_without_authors": 1, "papers": 2, "predictions": 3,
                 "exclusions": 1, "altered_marks": 1}"""));
        assertThat(block.findParents("path"))
                .isNotEmpty()
                .allSatisfy(file -> assertThat(
                                bundle.resolve("a_quill/" + file.get("path").asText()))
                        .hasSize(file.get("size").asLong()));
        assertThat(upstream.attempt("inspect", bundle, "--block", BLOCK).out())
                .contains("3, of which 2 without a seed", "9 rows", "signatures whose paper names no author: 1");
    }

    @Test
    void eachEventSaysWhyItWonOrLost() throws Exception {
        JsonNode all = trace(BLOCK, "--signature=contested").at("/entities/0");

        assertThat(all.findValuesAsText("outcome"))
                .containsExactly("lost_unversioned", "lost_by_time", "won_by_time", "lost_by_version");
        assertThat(all.findValuesAsText("offset")).containsExactly("0", "1", "2", "3");
        assertThat(upstream.byline("inspect", bundle, "--block", BLOCK, "--signature=contested", "--losers=1")
                        .out())
                .contains("and 2 earlier losing events", "the signature's assignment outranks it")
                .doesNotContain("it has no version");
    }

    @Test
    void eachWithheldEntitySaysWhatItWaitsFor() throws Exception {
        assertThat(reasons("--signature=authorless"))
                .contains(
                        "signature: it waits for metadata of the paper \"blank\" with an author whose name is not blank");
        assertThat(reasons("--paper=uncited"))
                .containsExactly("metadata: it waits for a signature that cites the paper \"uncited\"");
        assertThat(reasons("--signature=unassigned"))
                .containsExactly(
                        "prediction: the signature's assignment was deleted after it, so it waits to be sent again");
        assertThat(reasons("--signature=other"))
                .containsExactlyInAnyOrder(
                        "prediction: it would put both signatures of a disallowed pair or an exclusion in one cluster",
                        "exclusion: it waits for the signature \"waiting\" to be published",
                        "altered: it waits for its signature to have a seed");
    }

    @Test
    void aSignatureWhosePaperWasRefusedShowsTheRefusal() throws Exception {
        JsonNode trace = trace(BLOCK, "--signature=waiting");

        assertThat(trace.at("/entities/0/reason").asText())
                .endsWith("\"refused\", which has not arrived in this block");
        assertThat(trace.get("refused").findValuesAsText("reason"))
                .containsExactly("year is outside int32: 20190000000");
        assertThat(trace.get("bundle_is_behind").asBoolean()).isFalse();
    }

    @Test
    void anEventThatTheBundleLacksIsMarkedAndItsTextCannotDriveTheTerminal() throws Exception {
        String text =
                upstream.byline("inspect", bundle, "--block=late", "--paper=p").out();

        assertThat(text)
                .containsOnlyOnce("not in the bundle yet")
                .contains("The bundle is behind the topics", "\\u001B[2J\\u202e\\n")
                .doesNotContain("\033", "\u202e");
    }

    @Test
    void aWrongBlockOrPlaceIsNamed() throws Exception {
        Outcome block = upstream.attempt("inspect", bundle, "--block", "A Quill");
        assertThat(block.status()).isOne();
        assertThat(block.err()).hasLineCount(1).contains("the block \"A Quill\" is not published");

        assertThat(upstream.attempt("inspect", bundle.resolve("none"), "--block", BLOCK)
                        .err())
                .hasLineCount(1)
                .contains("has no byline.json");
        assertThat(upstream.byline("inspect", bundle, "--block=A Quill", "--signature=other")
                        .out())
                .contains("No valid event has the block key \"A Quill\"");
    }

    private static SignatureEvent signature(String id, String paper) {
        return SignatureEvent.builder(id, paper, 0).build();
    }

    private static JsonNode trace(String block, String subject) throws Exception {
        return json(upstream.byline("inspect", bundle, "--block", block, subject, "--json")
                .out());
    }

    private static List<String> reasons(String subject) throws Exception {
        List<String> reasons = new ArrayList<>();
        for (JsonNode entity : trace(BLOCK, subject).get("entities")) {
            if (entity.get("state").asText().equals("withheld")) {
                reasons.add(entity.get("kind").asText() + ": "
                        + entity.get("reason").asText());
            }
        }
        return reasons;
    }
}
