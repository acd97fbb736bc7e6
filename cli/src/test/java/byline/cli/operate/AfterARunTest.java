package byline.cli.operate;

import static byline.cli.operate.Upstream.json;
import static byline.cli.operate.Upstream.time;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SignatureEvent;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that read what an application leaves in Kafka. */
class AfterARunTest {
    private static Upstream upstream;

    @BeforeAll
    static void run(@TempDir Path folder) throws Exception {
        upstream = new Upstream();
        upstream.send(1, "a quill", PaperEvent.vector("p", PaperPart.SPECTER, new float[] {1, 2}));
        for (long year = 1; year <= 3; year++) {
            upstream.send(
                    2,
                    "a quill",
                    PaperEvent.metadata("p").year(year * 10_000_000_000L).build());
        }
        upstream.sendBytes(upstream.dev.topics().signatures(), 3, 0, "b\nnib", null);
        upstream.byline(
                "run",
                "--once",
                "--tasks=1",
                "--embeddings=specter",
                "--embedding-dimension=2",
                "--output=" + folder.resolve("out"),
                "--state-dir=" + folder.resolve("state"));
    }

    @AfterAll
    static void stop() {
        upstream.close();
    }

    @Test
    void statusCountsWhatIsUnreadAndWhatWasLostUnread() throws Exception {
        JsonNode idle = json(upstream.byline("status", "--json").out());
        assertThat(idle.get("lag").asLong()).isZero();
        assertThat(idle.at("/last_published/block").asText()).isEqualTo("a quill");
        assertThat(idle.get("last_dead_letter").isTextual()).isTrue();

        upstream.send(7, 1, "b", SignatureEvent.delete("s"));
        upstream.send(6, 0, "b", SignatureEvent.delete("s"));
        upstream.send(8, 0, "b", SignatureEvent.delete("s"));
        upstream.trim(2);

        JsonNode behind = json(upstream.byline("status", "--json").out());
        assertThat(behind.get("lag").asLong()).isEqualTo(2);
        assertThat(behind.at("/topics/0/oldest_unread").asText()).isEqualTo(time(7).toString());
        assertThat(behind.get("lost_partitions"))
                .isEqualTo(json("[\"" + upstream.dev.topics().signatures() + "-0\"]"));
        assertThat(upstream.byline("status", "--application-id=misspelt").out())
                .contains("check --application-id", "last published  never");
    }

    @Test
    void deadLettersAreCountedByRuleWithTheLatestExamples() throws Exception {
        JsonNode letters =
                json(upstream.byline("dead-letters", "--json", "--examples=2").out());

        assertThat(letters.get("total").asInt()).isEqualTo(4);
        assertThat(letters.findValuesAsText("count")).containsExactly("3", "1");
        assertThat(letters.at("/rules/0").findValuesAsText("reason"))
                .containsExactly("year is outside int32: 20000000000", "year is outside int32: 30000000000");
        assertThat(letters.at("/rules/0/examples/1/origin"))
                .isEqualTo(json("""
                {"topic": "%s", "partition": 0, "offset": 3, "time": "%s"}""".formatted(upstream.dev.topics().papers(), time(2))));
    }

    @Test
    void deadLettersCanBeNarrowedToABlockOrAPeriod() throws Exception {
        assertThat(upstream.byline("dead-letters", "--block", "b\nnib").out())
                .startsWith("1 dead letter\n")
                .contains("block \"b\\u000anib\": value is null");
        assertThat(upstream.byline("dead-letters", "--until", "1d ago").out()).isEqualTo("0 dead letters\n");

        Outcome misspelt = upstream.attempt("dead-letters", "--application-id=misspelt");
        assertThat(misspelt.status()).isOne();
        assertThat(misspelt.err()).hasLineCount(1).contains("there is no topic misspelt.dead-letters");
    }

    @Test
    void revertTakesTheApplicationsEmbeddingsUnlessGivenOthers() throws Exception {
        Outcome outcome = upstream.byline("revert", "--since=0", "--block=a quill", "--accept-trimmed-topics");

        assertThat(outcome.out())
                .isEqualTo(
                        "{\"block\":\"a quill\",\"type\":\"paper\",\"paper_id\":\"p\",\"part\":\"SPECTER\",\"deleted\":true}\n");
        assertThat(outcome.err()).contains("ingest FILE --embeddings specter --embedding-dimension 2");
        assertThat(upstream.attempt(
                                "revert",
                                "--since=0",
                                "--block=a quill",
                                "--accept-trimmed-topics",
                                "--embeddings=none")
                        .out())
                .isEmpty();
    }
}
