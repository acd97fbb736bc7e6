package byline.cli.publish;

import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.console.StopSignal;
import byline.cli.monitor.Instance;
import byline.cli.monitor.Monitor;
import byline.sinks.store.ObjectStore;
import byline.topology.block.Totals;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.Topics;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import byline.topology.publish.BundleSettings;
import byline.topology.run.Pipeline;
import byline.topology.run.RunSettings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.apache.kafka.streams.StreamsBuilder;
import org.jspecify.annotations.Nullable;

/** Runs the topology until it is stopped or, with {@code --once}, done. */
public record Run(Invocation invocation, RunOptions options, Topics topics, String applicationId) {
    /** Returns what was done. {@code defaultStateDir} serves unless {@code --state-dir} is given. */
    public Summary execute(Cluster cluster, Path defaultStateDir) {
        long start = System.nanoTime();
        RunSettings run = options.settings(applicationId, defaultStateDir);
        StopSignal stop = invocation.stopSignal();
        try (ObjectStore store = options.bundle().openOutput(invocation.environment())) {
            BundleSettings bundle = options.bundle().settings(topics, store);
            Activity activity;
            Totals totals;
            try (Monitor monitor = openMonitor(run, store);
                    Pipeline pipeline = Pipeline.open(cluster, bundle, run, store);
                    Progress progress = invocation.progress(() -> progress(pipeline))) {
                stop.onRequest(pipeline::stop);
                if (monitor != null) {
                    monitor.follow(pipeline);
                }
                pipeline.start(new StreamsBuilder());
                pipeline.await();
                activity = pipeline.health().activity();
                totals = pipeline.health().totals();
            }
            if (run.once() && stop.requested()) {
                throw new IllegalStateException("stopped before everything was published; run it again to go on");
            }
            return Summary.of(store.uri(""), activity, totals, Duration.ofNanos(System.nanoTime() - start));
        }
    }

    private @Nullable Monitor openMonitor(RunSettings run, ObjectStore store) {
        Optional<InetSocketAddress> address = options.monitor().address();
        if (address.isEmpty()) {
            return null;
        }
        var monitor = new Monitor(address.get(), new Instance(applicationId, store.uri(""), run.window()));
        invocation.err().println("status page: " + monitor.url());
        return monitor;
    }

    private static String progress(Pipeline pipeline) {
        Activity activity = pipeline.health().activity();
        return String.format(
                Locale.ROOT,
                "%s%,d events applied, %,d to read, %,d blocks waiting, %,d published",
                pipeline.isRunning() ? "" : "taking on tasks: ",
                activity.get(Count.EVENTS),
                pipeline.lag(),
                pipeline.health().dirtyBlocks(),
                activity.get(Count.COMMITS));
    }
}
