package byline.topology.streams;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.BlockSweeper;
import byline.sinks.commit.RootCommitter;
import byline.sinks.store.ObjectStore;
import byline.topology.block.KnownSignatures;
import byline.topology.publish.Threads;
import byline.topology.state.Lane;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;

/** The threads that do all of an instance's work on the store, so that a stream thread never waits for it. */
public final class Writers implements AutoCloseable {
    private static final int CLOSE_SECONDS = 3;

    private final ObjectStore store;
    private final ThreadLocal<BlockCommitter> committers;
    private final BlockSweeper sweeper;
    private final RootCommitter root;
    private final Map<Lane, ExecutorService> lanes = new EnumMap<>(Lane.class);
    private final ExecutorService rootWriter;
    private final ExecutorService vectorWriters;
    private final KnownSignatures knownSignatures = new KnownSignatures();

    public Writers(ObjectStore store, BlockCommitter.Policy policy) {
        this(store, policy, Clock.systemUTC(), Threads::pool);
    }

    Writers(
            ObjectStore store,
            BlockCommitter.Policy policy,
            Clock clock,
            BiFunction<String, Integer, ExecutorService> pools) {
        SecureRandom random = new SecureRandom();
        this.store = store;
        this.committers = ThreadLocal.withInitial(() -> new BlockCommitter(store, policy, clock, random::nextLong));
        this.sweeper = new BlockSweeper(store, policy.grace(), clock);
        lanes.put(Lane.REFRESH, pools.apply("refresh", Threads.writersFor(store)));
        lanes.put(Lane.COSTLY_REFRESH, pools.apply("costly-refresh", Threads.COSTLY_WRITERS));
        lanes.put(Lane.SWEEP, pools.apply("upkeep", Threads.writersFor(store)));
        this.vectorWriters = pools.apply("vectors", Threads.COSTLY_WRITERS);
        this.rootWriter = pools.apply("root", 1);
        this.root = new RootCommitter(store, lane(Lane.SWEEP));
    }

    @Override
    public void close() {
        rootWriter.shutdown();
        lanes.values().forEach(ExecutorService::shutdown);
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(CLOSE_SECONDS);
        try {
            rootWriter.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            for (ExecutorService lane : lanes.values()) {
                lane.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // Last, since the costly lane hands it work and waits for that.
        vectorWriters.shutdown();
    }

    Executor lane(Lane lane) {
        return Objects.requireNonNull(lanes.get(lane));
    }

    /** A second thread for each costly refresh. */
    Executor vectorWriters() {
        return vectorWriters;
    }

    Executor rootWriter() {
        return rootWriter;
    }

    /** The calling thread's own. */
    BlockCommitter committer() {
        return committers.get();
    }

    KnownSignatures knownSignatures() {
        return knownSignatures;
    }

    BlockSweeper sweeper() {
        return sweeper;
    }

    RootCommitter root() {
        return root;
    }

    String uri(String path) {
        return store.uri(path);
    }
}
