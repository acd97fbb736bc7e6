package byline.cli.monitor;

import byline.cli.console.JsonLine;
import byline.topology.run.Pipeline;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;

/** The HTTP port of an instance. It opens before the pipeline does, so that a slow start is live and not ready. */
public final class Monitor implements AutoCloseable {
    private final long startedAt = System.currentTimeMillis();
    private final Instance instance;
    private final Metrics metrics;
    private final Timeline timeline;
    private final ReadOnlyServer server;
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private volatile LongFunction<Reading> source = now -> Reading.beforeStart(now, startedAt);

    public Monitor(InetSocketAddress address, Instance instance) {
        this(address, instance, new Timeline());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the executor ends the sampling.
    Monitor(InetSocketAddress address, Instance instance, Timeline timeline) {
        this.instance = instance;
        this.metrics = new Metrics(instance);
        this.timeline = timeline;
        this.server = new ReadOnlyServer(address, this::answer);
        long step = Timeline.STEP.toMillis();
        sampler.scheduleWithFixedDelay(() -> timeline.add(read()), step, step, TimeUnit.MILLISECONDS);
    }

    public void follow(Pipeline pipeline) {
        follow(now -> Reading.of(pipeline, now, startedAt));
    }

    void follow(LongFunction<Reading> readings) {
        source = readings;
    }

    public String url() {
        return server.url();
    }

    @Override
    public void close() {
        sampler.shutdown();
        server.close();
    }

    private Reply answer(String path) {
        return switch (path) {
            case "/live" -> liveness(read());
            case "/ready" -> readiness(read());
            case "/metrics" -> new Reply(200, Metrics.CONTENT_TYPE, metrics.scrape(read()));
            case "/status.json" ->
                new Reply(200, "application/json", JsonLine.of(Status.of(instance, read(), timeline)));
            case "/" -> Reply.resource("page.html", "text/html");
            case "/page.css" -> Reply.resource("page.css", "text/css");
            case "/page.js", "/chart.js" -> Reply.resource(path.substring(1), "text/javascript");
            default -> Reply.text(404, "not found; there are /, /live, /ready and /metrics");
        };
    }

    private Reading read() {
        return source.apply(System.currentTimeMillis());
    }

    private static Reply liveness(Reading reading) {
        return reading.isLive() ? Reply.text(200, "live") : Reply.text(503, reading.phase().explanation);
    }

    private static Reply readiness(Reading reading) {
        return reading.isReady() ? Reply.text(200, "ready") : Reply.text(503, String.join("\n", reading.obstacles()));
    }
}
