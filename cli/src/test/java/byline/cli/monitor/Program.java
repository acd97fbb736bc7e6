package byline.cli.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** The output of an outside program that succeeded. */
record Program(String out, String err) {
    static Program run(ProcessBuilder command, Path scratch) throws IOException, InterruptedException {
        Path out = Files.createTempFile(scratch, "out", "");
        Path err = Files.createTempFile(scratch, "err", "");
        Process process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        boolean ended = process.waitFor(2, TimeUnit.MINUTES);
        process.destroyForcibly();
        Program program = new Program(Files.readString(out), Files.readString(err));
        assertThat(ended && process.exitValue() == 0)
                .as("%s: %s", command.command(), program)
                .isTrue();
        return program;
    }
}
