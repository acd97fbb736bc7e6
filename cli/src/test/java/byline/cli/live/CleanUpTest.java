package byline.cli.live;

import static byline.cli.live.Application.await;
import static byline.cli.live.Application.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

class CleanUpTest extends OnABroker {
    private static final Duration GRACE = Duration.ofSeconds(2);

    @Scenario
    void runRemovesTheRetiredFilesOfAQuietBlockAfterTheGracePeriodAndNothingElse() throws Exception {
        app.send(BLOCK, 1);
        try (Instance instance = new Instance(app, "state", 1, GRACE, Map.of())) {
            app.output.awaitSignatures(BLOCK, 1);
            List<Path> first = app.output.named(BLOCK);
            Path note = Files.writeString(first.get(0).resolveSibling("note.txt"), "not Byline's");
            Instant beforeRetirement = Instant.now();
            app.send(BLOCK, 1);
            app.output.awaitSignatures(BLOCK, 2);

            await().until(() -> !first.stream().allMatch(Files::exists));
            assertThat(Instant.now()).isAfter(beforeRetirement.plus(GRACE));
            Files.delete(note);
            awaitOnlyNamedFiles();
        }
    }

    @Scenario
    void aSweepThatIsOwedOutlivesTheInstance() throws Exception {
        app.send(BLOCK, 1);
        succeeded(app.replay());
        app.send(BLOCK, 1);
        succeeded(app.runOnce("--grace=2s"));
        try (Instance instance = new Instance(app, "other-state", 1, GRACE, Map.of())) {
            awaitOnlyNamedFiles();
        }
    }

    private void awaitOnlyNamedFiles() {
        await().untilAsserted(() ->
                assertThat(app.output.stored(BLOCK)).containsExactlyInAnyOrderElementsOf(app.output.named(BLOCK)));
    }
}
