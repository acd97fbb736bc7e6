package byline.cli.live;

import static byline.cli.live.Application.assertStops;
import static byline.cli.live.Application.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Each command gets a real file system of 128 KB, which {@code unshare} shows to that process alone. */
@Tag("outside")
class FullDiskTest extends OnABroker {
    private static final String MOUNT = "mount -t tmpfs -o size=128k tmpfs \"$0\" && exec \"$@\"";
    private static final String FULL = "No space left on device";

    @Scenario
    void aFullDiskIsOneLineThatNamesThePlaceAndNothingIsLost() throws Exception {
        Path small = Files.createDirectory(folder.resolve("small"));
        app.send(BLOCK, 3_000);

        assertStops(on(small, "replay", "--output", small), FULL, small.toString());
        assertStops(on(small, "run", "--once", "--output", small), FULL, small.toString());
        Path flushEarly = Files.writeString(folder.resolve("config"), "rocksdb.memory.bytes=200000");
        app.send(BLOCK, 3_000);
        assertStops(on(small, "run", "--once", "--state-dir", small, "--config", flushEarly), FULL, small.toString());

        succeeded(app.runOnce());
        assertThat(app.output.signatures(BLOCK)).isEqualTo(6_000);
        app.assertEqualsReplay();
    }

    private Outcome on(Path small, Object... args) throws Exception {
        ProcessBuilder command = app.process(args);
        command.command().addAll(0, List.of("unshare", "-rm", "sh", "-c", MOUNT, small.toString()));
        return app.finish(command);
    }
}
