package byline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BylineTest {
    @Test
    void helpNamesEveryCommand() {
        Outcome help = Outcome.of("--help");
        assertThat(help.status()).isZero();
        Subcommand.ALL.forEach(command -> assertThat(help.out()).contains("\n  " + command.name() + " "));
        assertThat(Outcome.of()).isEqualTo(new Outcome(2, "", help.out()));
    }

    @Test
    void aCommandsHelpIsShownEvenWhenTheSettingsAreWrong() {
        Outcome help = Outcome.of(Map.of("BYLINE_NONSENSE", "1"), "dev", "--help");
        assertThat(help.status()).isZero();
        assertThat(help.out()).startsWith("Usage: byline dev").contains("--registry-port");
        assertThat(Outcome.of("help", "dev")).isEqualTo(help);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            replai                    | unknown command 'replai'; did you mean replay?
            --frobnicate              | unknown option '--frobnicate'; see 'byline --help'
            dev --prot=1              | unknown option '--prot'; did you mean --port?
            dev extra                 | unexpected argument 'extra'; see 'byline dev --help'
            dev --port x              | Invalid value for option '--port': 'x' is not an int
            dev --port 70000          | --port must be from 0 to 65535, not 70000
            --config absent.txt dev   | cannot read the configuration file absent.txt: no such file or folder
            """)
    void wrongUsageIsOneLineAndStatusTwo(String line, String message) {
        assertThat(Outcome.of((Object[]) line.split(" "))).isEqualTo(new Outcome(2, "", "byline: " + message + "\n"));
    }

    @Test
    void aFailureShowsItsStackTraceOnlyWhenAsked() {
        Object[] aFileAsFolder = {"dev", "--data-dir", "pom.xml", "--port", 0, "--registry-port", 0};
        Outcome terse = Outcome.of(aFileAsFolder);
        assertThat(terse.status()).isOne();
        assertThat(terse.err()).hasLineCount(1).startsWith("byline: ").contains("pom.xml", "in the way");
        assertThat(Outcome.of(Map.of("BYLINE_VERBOSE", "yes"), aFileAsFolder).err())
                .contains("\tat byline.")
                .endsWith(terse.err());
    }

    @Test
    void aFailureIsWordedFromItsCauseOnOneLine() {
        assertThat(Failures.describe(new ExecutionException(new UncheckedIOException(new NoSuchFileException("a")))))
                .isEqualTo("a: no such file or folder");
        assertThat(Failures.describe(new IllegalStateException("one\r\n  two\033[2J")))
                .isEqualTo("one two [2J");
        assertThat(Failures.describe(new OutOfMemoryError("Java heap space"))).contains("JAVA_OPTS=-Xmx");
    }

    @Test
    void aResultThatCannotBeWrittenIsAFailure() {
        var err = new ByteArrayOutputStream();
        var fullDisk = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("No space left on device");
            }
        };
        assertThat(Byline.execute(List.of("--version"), Map.of(), fullDisk, err))
                .isOne();
        assertThat(err.size()).isPositive();
    }
}
