package byline.topology.run;

import byline.serdes.event.PublishedSerde;
import byline.serdes.registry.SchemaRegistry;
import byline.sinks.commit.Commits;
import byline.sinks.commit.RefusedException;
import byline.sinks.store.ObjectStore;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import byline.topology.publish.BundleSettings;
import byline.topology.streams.BlockTopology;
import byline.topology.streams.Health;
import byline.topology.streams.Pace;
import byline.topology.streams.Wiring;
import byline.topology.streams.Work;
import byline.topology.streams.Writers;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;

/**
 * One instance of Byline. {@link #open} checks that topics, state and output agree; {@link #start} adds the topology to
 * a builder, which may hold streams of the caller's own, and runs it. The caller closes the store after the pipeline.
 */
public final class Pipeline implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(25);
    private static final long RESTART_PAUSE_SECONDS = 2;

    private final Admin admin;
    private final Wiring wiring;
    private final StreamsConfig config;
    private final InputClients clients;
    private final Watch watch;
    private final CompletableFuture<Void> ended;
    private volatile @Nullable KafkaStreams streams;
    private volatile long failedAt;

    private Pipeline(Cluster cluster, Admin admin, BundleSettings bundle, RunSettings run, ObjectStore store) {
        SchemaRegistry registry = cluster.registry();
        PublishedSerde published = new PublishedSerde(registry);
        Preflight.Cleared cleared = new Preflight(cluster, admin, bundle, run).check(store);
        published.register(bundle.topics().published());
        // Local state of an earlier application with this id, as on a cluster that was rebuilt, is never taken for
        // ours.
        var stateDir = run.stateDir().resolve(cleared.application().id());
        Pace pace = run.once() ? Pace.once() : Pace.every(run.window());
        Health health = new Health();
        this.admin = admin;
        this.config = new StreamsConfig(StreamsSettings.complete(cluster.streamsProperties(), run, stateDir));
        this.wiring = new Wiring(
                bundle,
                run.tasks(),
                cleared.output().id() + " " + bundle.nameCountsIndex(),
                registry,
                published,
                new Writers(store, bundle.policy(cleared.output().lineage(), false)),
                pace,
                health);
        this.clients = new InputClients(
                bundle.topics().inputs(), () -> cleared.inputs().verify(admin, bundle.topics()));
        this.ended = pace.finished();
        this.watch = new Watch(
                cluster,
                run.applicationId(),
                bundle.topics(),
                cleared.inputs(),
                pace,
                health.trouble(Work.READING),
                ended::completeExceptionally);
    }

    /**
     * Makes the missing topics and claims the output.
     *
     * @throws RefusedException if running could replace a whole history with a partial one
     */
    public static Pipeline open(Cluster cluster, BundleSettings bundle, RunSettings run, ObjectStore store) {
        Admin admin = cluster.admin();
        try {
            return new Pipeline(cluster, admin, bundle, run, store);
        } catch (RuntimeException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    /** Adds the topology to the builder, and starts the whole as one Streams application, which it returns. */
    @SuppressWarnings("FutureReturnValueIgnored") // The failure stays in the future, for await.
    public KafkaStreams start(StreamsBuilder builder) {
        BlockTopology.addTo(builder, wiring);
        // The caller's streams may depend on topology.optimization, which only build reads.
        Properties properties = new Properties();
        properties.putAll(config.originals());
        KafkaStreams started;
        try {
            started = new KafkaStreams(builder.build(properties), config, clients);
        } catch (StreamsException e) {
            throw ThreadFailures.of(e).explained();
        }
        streams = started;
        started.setUncaughtExceptionHandler(this::onThreadFailure);
        started.start();
        Thread watcher = new Thread(watch, "byline-watch");
        watcher.setDaemon(true);
        watcher.start();
        // A refusal must stop the work even if nobody is waiting for it.
        ended.exceptionallyAsync(failure -> {
            started.close(CLOSE_TIMEOUT);
            return null;
        });
        return started;
    }

    /** Waits until {@link #stop}, or until a single run has published everything. Throws what else ends the work. */
    public void await() {
        Commits.await(ended);
    }

    /** Makes {@link #await} return. Blocks that are still dirty stay marked, for whichever instance owns them next. */
    public void stop() {
        ended.complete(null);
    }

    public Health health() {
        if (isRunning() && System.currentTimeMillis() - failedAt > 10_000) {
            wiring.health().trouble(Work.PROCESSING).clear();
        }
        return wiring.health();
    }

    /** How many records the whole application has yet to read, as of a few seconds ago. */
    public long lag() {
        return wiring.pace().lag();
    }

    /** The latest time, in epoch milliseconds, up to which all input is known to be applied, or 0. */
    public long caughtUpAsOf() {
        return wiring.pace().caughtUpAsOf();
    }

    /** Whether the instance has its tasks and their state, and is neither rebalancing nor stopping. */
    public boolean isRunning() {
        KafkaStreams current = streams;
        return current != null && current.state() == KafkaStreams.State.RUNNING;
    }

    /** Whether the work is over, for whatever reason. The instance may still be closing. */
    public boolean hasEnded() {
        return ended.isDone();
    }

    /** Whether the instance has failed for good. */
    public boolean hasFailed() {
        return ended.isCompletedExceptionally();
    }

    /** Commits, and leaves the group so that other instances take over at once. A static member keeps its place. */
    @Override
    public void close() {
        stop();
        watch.stop();
        KafkaStreams current = streams;
        if (current != null) {
            current.close(CLOSE_TIMEOUT);
        }
        wiring.writers().close();
        admin.close(Duration.ZERO);
    }

    private StreamThreadExceptionResponse onThreadFailure(Throwable thrown) {
        ThreadFailures failure = ThreadFailures.of(thrown);
        if (!failure.isPassing()) {
            ended.completeExceptionally(failure.suggestsOtherTopics() ? blameTopics(failure) : failure.explained());
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        }
        failedAt = System.currentTimeMillis();
        wiring.health().trouble(Work.PROCESSING).report(failure.explained().getMessage());
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(RESTART_PAUSE_SECONDS));
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    private RuntimeException blameTopics(ThreadFailures failure) {
        try {
            clients.verifyInputs().run();
            return failure.explained();
        } catch (RefusedException refusal) {
            return refusal;
        } catch (ClusterException unknown) {
            return failure.explained();
        }
    }
}
