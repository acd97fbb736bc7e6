package byline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import byline.cli.console.Invocation;
import byline.cli.console.StopSignal;
import byline.cli.monitor.Http;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ThrowingRunnable;

/** A command with an HTTP port, on a thread of this process. Closing it stops it, and expects status 0. */
public final class RunningCommand implements AutoCloseable {
    private static final Pattern ANNOUNCEMENT = Pattern.compile("status page: (\\S+)\n");

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final StopSignal stop = new StopSignal();
    private final CompletableFuture<Integer> status;

    public RunningCommand(Map<String, String> environment, String... args) {
        var printing = new PrintStream(output, true, UTF_8);
        var invocation = new Invocation(environment, InputStream.nullInputStream(), printing, printing, stop);
        status = CompletableFuture.supplyAsync(
                () -> Byline.execute(List.of(args), invocation), command -> new Thread(command).start());
        awaitThat(this::url);
    }

    public String url() {
        Matcher announcement = ANNOUNCEMENT.matcher(output.toString(UTF_8));
        assertThat(announcement.find()).isTrue();
        return announcement.group(1);
    }

    public HttpResponse<String> get(String path) {
        return Http.send("GET", url() + path);
    }

    public void awaitThat(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(2))
                .failFast(() -> assertThat(status).as("%s", output).isNotDone())
                .untilAsserted(assertion);
    }

    @Override
    public void close() {
        stop.request();
        assertThat(status.orTimeout(2, TimeUnit.MINUTES).join())
                .as("%s", output)
                .isZero();
    }
}
