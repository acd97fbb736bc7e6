package byline.topology.streams;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.BlockSweeper;
import byline.sinks.commit.RootCommitter;
import byline.sinks.store.ObjectStore;
import byline.topology.block.KnownSignatures;
import byline.topology.publish.Threads;
import byline.topology.state.Lane;
import byline.topology.state.ScanAids;
import byline.topology.state.Ticket;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;

/** The threads that do all of an instance's work on the store, so that a stream thread never waits for it. */
public final class Writers implements AutoCloseable {
    private static final int CLOSE_SECONDS = 3;

    private record Turn(long since, Runnable work) implements Runnable, Comparable<Turn> {
        @Override
        public void run() {
            work.run();
        }

        @Override
        public int compareTo(Turn other) {
            return Long.compare(since, other.since);
        }
    }

    private final AtomicInteger cheapAtWork = new AtomicInteger();
    private final ObjectStore store;
    private final ThreadLocal<BlockCommitter> committers;
    private final BlockSweeper sweeper;
    private final RootCommitter root;
    private final Map<Lane, ExecutorService> lanes = new EnumMap<>(Lane.class);
    private final ExecutorService rootWriter;
    private final ExecutorService vectorWriters;
    private final KnownSignatures knownSignatures = new KnownSignatures();

    public Writers(ObjectStore store, BlockCommitter.Policy policy) {
        this(store, policy, Clock.systemUTC(), Threads::orderedPool, Threads::pool);
    }

    Writers(
            ObjectStore store,
            BlockCommitter.Policy policy,
            Clock clock,
            BiFunction<String, Integer, ExecutorService> refreshPools,
            BiFunction<String, Integer, ExecutorService> pools) {
        SecureRandom random = new SecureRandom();
        this.store = store;
        this.committers = ThreadLocal.withInitial(() -> new BlockCommitter(store, policy, clock, random::nextLong));
        this.sweeper = new BlockSweeper(store, policy.grace(), clock);
        lanes.put(Lane.REFRESH, refreshPools.apply("refresh", Threads.writersFor(store)));
        lanes.put(Lane.COSTLY_REFRESH, refreshPools.apply("costly-refresh", Threads.COSTLY_WRITERS));
        lanes.put(Lane.SWEEP, pools.apply("upkeep", Threads.writersFor(store)));
        this.vectorWriters = pools.apply("vectors", Threads.COSTLY_WRITERS);
        this.rootWriter = pools.apply("root", 1);
        this.root = new RootCommitter(store, upkeep());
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
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        // Last, since the costly lane hands it work and waits for that.
        vectorWriters.shutdown();
    }

    /**
     * Runs a ticket's refresh. Whichever task it is from, the change that has waited longest goes first. A retry has
     * waited only since it was due, so that blocks that keep failing cannot starve the others.
     */
    Executor turnOf(Ticket ticket, boolean retry) {
        long since = retry ? ticket.due() : ticket.since();
        return work -> lane(ticket.lane())
                .execute(new Turn(since, ticket.lane() == Lane.REFRESH ? () -> runCheap(work) : work));
    }

    Executor upkeep() {
        return lane(Lane.SWEEP);
    }

    /** A costly refresh leaves the processors to the cheap ones that a window's end brings. */
    GivingWay givingWay(Ticket ticket, Pace pace) {
        boolean costly = ticket.lane() == Lane.COSTLY_REFRESH;
        return new GivingWay(() -> costly && cheapAtWork.get() > 0 && pace.isRush(System.currentTimeMillis()));
    }

    /** A costly refresh has a second thread. */
    ScanAids aidsFor(Ticket ticket, GivingWay givingWay) {
        return new ScanAids(knownSignatures, ticket.lane() == Lane.COSTLY_REFRESH ? vectorWriters : null, givingWay);
    }

    private void runCheap(Runnable work) {
        cheapAtWork.incrementAndGet();
        try {
            work.run();
        } finally {
            cheapAtWork.decrementAndGet();
        }
    }

    private Executor lane(Lane lane) {
        return Objects.requireNonNull(lanes.get(lane));
    }

    Executor rootWriter() {
        return rootWriter;
    }

    /** The calling thread's own. */
    BlockCommitter committer() {
        return committers.get();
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
