package byline.cli.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.monitor.Reading.Phase;
import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import byline.topology.publish.SlowestBlocks.Refresh;
import byline.topology.streams.Work;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page as headless Chromium renders it. */
@Tag("outside")
class StatusPageTest {
    private final Activity activity = new Activity();
    private final Timeline timeline = new Timeline();
    private final Monitor monitor =
            new Monitor(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), Scrape.INSTANCE, timeline);

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        monitor.close();
    }

    @Test
    void itDrawsTheChartsAndShowsKeysAsText() throws Exception {
        long start = System.currentTimeMillis() - 60_000;
        for (int step = 0; step < 10; step++) {
            activity.add(Count.EVENTS, 1_000L * step);
            timeline.add(reading(start + 2_000L * step, Map.of(), step));
        }
        activity.slowest().add(new Refresh("z blötter", 12, 40, 900, start));
        activity.slowest().add(new Refresh("<b>a</b> & <img src=ink.png>", 1_234, 2_500, 3_400_000, start));
        activity.rejected("<i>title</i> is too long");
        monitor.follow(now -> reading(now, Map.of(Work.PUBLISHING, "<u>disk</u> full"), 3));

        Program page = render();

        assertThat(page.err()).as("script errors and refused loads").doesNotContain(":CONSOLE");
        assertThat(page.out())
                .contains(">Held up<", "<li>&lt;u&gt;disk&lt;/u&gt; full</li>", "s3://bundles/live", ">45,000<")
                .containsPattern("id=\"events\"><svg[^>]*highest 4.5K\"")
                .containsPattern("id=\"freshness\"><svg[^>]*highest 9 s\"")
                .containsPattern("<polyline class=\"series\" points=\"([0-9.]+,[0-9.]+ ){8}")
                .containsSubsequence(
                        "<td>&lt;b&gt;a&lt;/b&gt; &amp; &lt;img src=ink.png&gt;</td><td>2.5 s</td><td>1,234</td><td>3.4 MB</td>",
                        "<td>z blötter</td><td>40 ms</td>",
                        "<td>&lt;i&gt;title&lt;/i&gt; is too long</td><td>1</td>")
                .doesNotContain("NaN", "undefined", "Infinity");
    }

    @Test
    void itShowsAnInstanceThatHasNoFiguresYet() throws Exception {
        Program page = render();

        assertThat(page.err()).doesNotContain(":CONSOLE");
        assertThat(page.out()).contains(">Starting<", ">None<", "<svg").doesNotContain("NaN", "undefined", "Infinity");
    }

    @Test
    void itSaysWhenTheInstanceDoesNotAnswer() throws Exception {
        monitor.follow(now -> {
            throw new IllegalStateException("gone");
        });

        assertThat(render().out()).contains(">No answer<", "<body class=\"stale\">");
    }

    private Reading reading(long at, Map<Work, String> troubles, int waitedSeconds) {
        return new Reading(
                at, Phase.RUNNING, troubles, 0, at, 12, 1, Duration.ofSeconds(waitedSeconds), Totals.NONE, activity);
    }

    /** No name resolves, and the page's policy turns a load from elsewhere into a console message. */
    private Program render() throws Exception {
        var chromium = new ProcessBuilder(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--no-proxy-server",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + folder.resolve("profile"),
                "--enable-logging=stderr",
                "--virtual-time-budget=1000",
                "--dump-dom",
                monitor.url());
        if (System.getProperty("user.name").equals("root")) {
            chromium.command().add("--no-sandbox");
        }
        return Program.run(chromium, folder);
    }
}
