package byline.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    record Result(String blockKey, Duration age, Optional<Instant> seenAt, Map<TimeUnit, List<Long>> counts) {}

    @Test
    void aRecordBecomesOneLineOfJson() {
        var result = new Result(
                "a \"b\"\n", Duration.ofMillis(1500), Optional.empty(), Map.of(TimeUnit.DAYS, List.of(Long.MAX_VALUE)));
        assertThat(JsonLine.of(result)).isEqualTo("""
                {"block_key":"a \\"b\\"\\n","age":1.5,"seen_at":null,"counts":{"days":[9223372036854775807]}}""");
    }

    @Test
    void inALogProgressIsPlainLinesThatDoNotRepeat() {
        var progress = new Progress(new PrintStream(err, true, UTF_8), false, () -> "");
        List.of("1 sent", "1 sent", "2 sent").forEach(progress::show);
        progress.close();
        progress.show("late");
        assertThat(err.toString(UTF_8)).isEqualTo("1 sent\n2 sent\n");
    }

    @Test
    void onATerminalProgressIsRedrawnAndThenErased() {
        try (var progress = new Progress(new PrintStream(err, true, UTF_8), true, () -> "1 sent")) {
            progress.show("1 sent");
        }
        assertThat(err.toString(UTF_8)).contains("1 sent").doesNotContain("\n").endsWith("\r\033[K");
    }

    @Test
    void aStopActionRunsOnceWhetherItCameBeforeOrAfterTheRequest() {
        var stop = new StopSignal();
        List<String> ran = new ArrayList<>();
        stop.onRequest(() -> ran.add("before"));
        assertThat(stop.await(Duration.ZERO)).isFalse();
        stop.request();
        stop.request();
        stop.onRequest(() -> ran.add("after"));
        assertThat(stop.await(Duration.ZERO)).isTrue();
        assertThat(ran).containsExactly("before", "after");
    }
}
