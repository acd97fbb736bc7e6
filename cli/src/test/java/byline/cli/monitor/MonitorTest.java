package byline.cli.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.monitor.Reading.Phase;
import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import byline.topology.streams.Work;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorTest {
    private final Monitor monitor =
            new Monitor(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Scrape.INSTANCE);
    private final Activity activity = new Activity();

    @AfterEach
    void close() {
        monitor.close();
    }

    @Test
    void beforeThePipelineOpensItIsLiveAndNotReady() {
        assertThat(get("live").statusCode()).isEqualTo(200);
        assertThat(get("ready").statusCode()).isEqualTo(503);
        assertThat(get("ready").body()).startsWith("starting");
    }

    @ParameterizedTest
    @CsvSource({
        "REBALANCING, , 200, 503",
        "RUNNING, , 200, 200",
        "RUNNING, READING, 200, 503",
        "RUNNING, PROCESSING, 200, 503",
        "RUNNING, PUBLISHING, 200, 503",
        "RUNNING, CLEANING, 200, 200",
        "STOPPING, , 200, 503",
        "FAILED, , 503, 503"
    })
    void theProbesFollowPhaseAndTrouble(Phase phase, Work heldUp, int live, int ready) {
        monitor.follow(now -> reading(now, phase, heldUp == null ? Map.of() : Map.of(heldUp, "away")));

        assertThat(get("live").statusCode()).isEqualTo(live);
        assertThat(get("ready").statusCode()).isEqualTo(ready);
        assertThat(new Scrape(get("metrics").body()).value("byline_ready")).isEqualTo(ready == 200 ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "EVENTS, events",
        "LOSING_EVENTS, losing_events",
        "DEAD_LETTERS, dead_letters",
        "COMMITS, commits",
        "CONFLICTS, commit_conflicts",
        "FAILURES, commit_failures",
        "OBJECTS_WRITTEN, written_objects",
        "BYTES_WRITTEN, written_bytes",
        "FILES_REMOVED, removed_files"
    })
    void eachCountHasItsCounter(Count count, String name) {
        activity.add(count, 5_000_000_001L);

        assertThat(Scrape.of(reading(0, Phase.RUNNING, Map.of())).value("byline_" + name + "_total"))
                .isEqualTo(5_000_000_001.0);
    }

    @Test
    void eachFigureHasItsGauge() {
        Scrape scrape = Scrape.of(reading(100_000, Phase.RUNNING, Map.of(Work.PUBLISHING, "away")));

        assertThat(scrape.value("byline_lag_records", "application=\"live\"")).isEqualTo(70);
        assertThat(scrape.value("byline_behind_seconds")).isEqualTo(2.5);
        assertThat(scrape.value("byline_tasks")).isEqualTo(3);
        assertThat(scrape.value("byline_dirty_blocks")).isEqualTo(11);
        assertThat(scrape.value("byline_oldest_unpublished_seconds")).isEqualTo(12.25);
        assertThat(scrape.value("byline_window_seconds")).isEqualTo(30);
        assertThat(scrape.value("byline_held_up", "publishing")).isOne();
        assertThat(scrape.value("byline_held_up", "reading")).isZero();
    }

    @Test
    void onlyItsOwnPathsCanBeReadAndNothingCanBeChanged() {
        assertThat(Http.send("HEAD", monitor.url() + "live").statusCode()).isEqualTo(200);
        assertThat(Http.send("POST", monitor.url() + "live").statusCode()).isEqualTo(405);
        assertThat(get("Monitor.class").statusCode()).isEqualTo(404);
        assertThat(get("").headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:8080, 200",
        "127.0.0.1, 200",
        "[::1]:8080, 200",
        "other.example, 403",
        "localhost.example, 403"
    })
    void onLoopbackItAnswersOnlyToLocalNames(String host, int status) throws IOException {
        try (Socket socket = connect()) {
            String request = "GET /live HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void aClientThatStallsDoesNotFailAProbe() throws IOException {
        try (Socket stalled = connect()) {
            stalled.getOutputStream().write("GET /met".getBytes(UTF_8));

            assertThat(get("live").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void theTimelineKeepsOnlyItsLatestPoints() {
        Timeline timeline = new Timeline();
        for (int at = 0; at < Timeline.POINTS + 5; at++) {
            timeline.add(reading(at, Phase.RUNNING, Map.of()));
        }

        assertThat(timeline.points()).hasSize(Timeline.POINTS);
        assertThat(timeline.points().get(0).at()).isEqualTo(5);
    }

    private Reading reading(long now, Phase phase, Map<Work, String> troubles) {
        return new Reading(
                now, phase, troubles, 70, now - 2_500, 3, 11, Duration.ofMillis(12_250), Totals.NONE, activity);
    }

    private HttpResponse<String> get(String path) {
        return Http.send("GET", monitor.url() + path);
    }

    private Socket connect() throws IOException {
        URI url = URI.create(monitor.url());
        return new Socket(url.getHost(), url.getPort());
    }
}
