package byline.cli.live;

import static byline.cli.live.Application.assertStops;
import static byline.cli.live.Application.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest extends OnABroker {
    @ParameterizedTest
    @Execution(ExecutionMode.CONCURRENT)
    @ValueSource(strings = {".sst", ".blob"})
    void aDamagedStateFileNeverPublishesAShortTable(String kindOfFile) throws Exception {
        app.send(BLOCK, 1_000);
        app.send(IntStream.range(0, 50)
                .mapToObj(n -> app.record(BLOCK, PaperEvent.vector("p" + n, PaperPart.SPECTER2, new float[768])))
                .toList());
        succeeded(app.runOnce());
        flipMiddleByte(Output.filesUnder(folder.resolve("state")).stream()
                .filter(file -> file.toString().contains("byline-entities"))
                .filter(file -> file.toString().endsWith(kindOfFile))
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow());

        // A new output needs every row, and so reads the damaged one.
        Output second = new Output(folder.resolve("second"));
        assertStops(app.runOnce("--output", second.root()), "state is damaged", "Delete this instance's --state-dir");
        assertThat(second.manifestFile(BLOCK)).doesNotExist();

        Utils.delete(folder.resolve("state").toFile());
        succeeded(app.runOnce("--output", second.root()));
        assertThat(second.signatures(BLOCK)).isEqualTo(1_000);
        assertThat(second.tables()).isEqualTo(app.output.tables());
    }

    @Scenario
    void replayRepairsMissingAndDamagedFilesAndLeavesSoundBlocksAlone() throws Exception {
        List.of("missing", "flipped", "torn", "gone", "sound").forEach(block -> app.send(block, 3));
        succeeded(app.runOnce());
        var tables = app.output.tables();
        var sound = app.output.manifest("sound");

        Files.delete(app.output.named("missing").get(0));
        flipMiddleByte(app.output.named("flipped").get(1));
        Files.writeString(app.output.manifestFile("torn"), "{\"schema\": ");
        Utils.delete(app.output.root().resolve("gone").toFile());
        Files.delete(app.output.root().resolve("manifest.json"));
        assertThat(Outcome.of("validate", app.output.root()).status()).isOne();

        succeeded(app.replay());
        assertThat(app.output.tables()).isEqualTo(tables);
        assertThat(app.output.manifest("sound")).isEqualTo(sound);
        succeeded(Outcome.of("validate", app.output.root()));

        app.send("torn", 1);
        succeeded(app.runOnce());
        app.assertEqualsReplay();
    }

    private static void flipMiddleByte(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);
    }
}
