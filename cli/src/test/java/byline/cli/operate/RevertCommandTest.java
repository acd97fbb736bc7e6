package byline.cli.operate;

import static byline.cli.operate.Upstream.time;
import static byline.serdes.event.SeedEvent.assignment;
import static byline.serdes.event.SeedEvent.prediction;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.cli.dev.SharedDev;
import byline.serdes.event.SignatureEvent;
import org.junit.jupiter.api.Test;

class RevertCommandTest {
    @Test
    void itPrintsOnlyWhatThePeriodStillDecides() throws Exception {
        try (Upstream upstream = new Upstream()) {
            upstream.send(9, "versioned", assignment("s", "good").withVersion(3L));
            upstream.send(10, "versioned", assignment("s", "bad").withVersion(90L));
            upstream.send(10, "changed again", assignment("s", "bad"));
            upstream.send(20, "changed again", assignment("s", "later"));
            upstream.send(9, "predicted", prediction("s", "guess"));
            upstream.send(19, "predicted", assignment("s", "bad"));
            upstream.send(9, "repeated", assignment("s", "same"));
            upstream.send(10, "repeated", assignment("s", "same"));

            Outcome outcome = upstream.byline("revert", "--since", time(10), "--until", time(20));

            assertThat(outcome.out()).isEqualTo("""
                    {"block":"predicted","type":"seed","signature_id":"s","deleted":true}
                    {"block":"predicted","type":"seed","signature_id":"s","kind":"PREDICTION","cluster_id":"guess"}
                    {"block":"versioned","type":"seed","signature_id":"s","version":90,"cluster_id":"good"}
                    """);
            assertThat(outcome.err()).contains("3 events for 2 blocks: 2 to restore, 1 to delete", "the highest 90");
            assertThat(upstream.byline("revert", "--since", time(10), "--block", "changed again")
                            .out())
                    .isEqualTo(
                            "{\"block\":\"changed again\",\"type\":\"seed\",\"signature_id\":\"s\",\"deleted\":true}\n");

            Outcome nothing = upstream.byline("revert", "--since", time(21));
            assertThat(nothing.out()).isEmpty();
            assertThat(nothing.err()).contains("Nothing to undo");

            Outcome misspelt = upstream.attempt("revert", "--since", time(10), "--block", "Predicted");
            assertThat(misspelt.status()).isOne();
            assertThat(misspelt.err()).contains("no valid event has the block key \"Predicted\"");
        }
    }

    @Test
    void itRefusesAHistoryWhoseStartIsGone() throws Exception {
        try (Upstream upstream = new Upstream()) {
            upstream.send(1, "b", SignatureEvent.builder("s", "good", 0).build());
            upstream.send(10, "b", SignatureEvent.builder("s", "bad", 0).build());
            upstream.trim(1);

            Outcome refused = upstream.attempt("revert", "--since", time(10));

            assertThat(refused.status()).isOne();
            assertThat(refused.out()).isEmpty();
            assertThat(refused.err()).contains("the start of the history is gone");
            assertThat(upstream.byline("revert", "--since", time(10), "--accept-trimmed-topics")
                            .out())
                    .isEqualTo("{\"block\":\"b\",\"type\":\"signature\",\"signature_id\":\"s\",\"deleted\":true}\n");
        }
    }

    @Test
    void aPeriodThatEndsBeforeItStartsIsWrongUsage() {
        Outcome outcome = SharedDev.withNewPrefix().byline("revert", "--since", time(2), "--until", time(2));

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains("must be before --until");
    }
}
