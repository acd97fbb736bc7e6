package byline.topology.replay;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.Commits;
import byline.sinks.commit.Outcome;
import byline.sinks.commit.RootCommitter;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetName;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import byline.topology.publish.Threads;
import byline.topology.publish.Trouble;
import java.security.SecureRandom;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The second half of a replay: commits each sorted block, from as many threads as call {@link #work}. */
final class Rebuild {
    private static final int MAX_ATTEMPTS = 8;
    private static final long FIRST_BACK_OFF_MILLIS = 250;
    private static final long COSTLY_BYTES = 16 << 20;
    private static final int NAMES_PER_ROOT_UPDATE = 250_000;

    private record Job(List<Segment> segments, int attempt) {}

    private final ObjectStore store;
    private final BlockCommitter.Policy policy;
    private final SortedBlocks blocks;
    private final long until;
    private final @Nullable RootCommitter root;
    private final Activity activity;
    private final Consumer<String> done;
    private final Trouble trouble = new Trouble("publishing");
    private final Semaphore costlyWriters = new Semaphore(Threads.COSTLY_WRITERS);
    private final Queue<Job> retries = new ConcurrentLinkedQueue<>();
    private Map<String, Boolean> unlisted = new HashMap<>();
    private volatile Totals totals = Totals.NONE;
    private volatile @Nullable Throwable failure;
    private long newer;

    Rebuild(
            ObjectStore store,
            BlockCommitter.Policy policy,
            SortedBlocks blocks,
            long until,
            @Nullable RootCommitter root,
            Activity activity,
            Consumer<String> done) {
        this.store = store;
        this.policy = policy;
        this.blocks = blocks;
        this.until = until;
        this.root = root;
        this.activity = activity;
        this.done = done;
    }

    /** Commits blocks until none is left, or one has failed for good. */
    void work() {
        BlockCommitter committer = new BlockCommitter(store, policy, Clock.systemUTC(), new SecureRandom()::nextLong);
        Phaser commits = new Phaser(1);
        do {
            for (Job job = next(); job != null; job = next()) {
                start(job, committer, commits);
                updateRoot(NAMES_PER_ROOT_UPDATE);
            }
            commits.arriveAndAwaitAdvance();
        } while (failure == null && !retries.isEmpty());
        Throwable failed = failure;
        if (failed != null) {
            throw Commits.unwrap(failed);
        }
    }

    /** Brings the root manifest up to date, if at least this many names wait. */
    void updateRoot(int atLeast) {
        Map<String, Boolean> names;
        synchronized (this) {
            if (root == null || unlisted.size() < atLeast) {
                return;
            }
            names = unlisted;
            unlisted = new HashMap<>();
        }
        root.update(names);
    }

    Totals totals() {
        return totals;
    }

    /** How many blocks were left alone because the output had a later history of them. */
    synchronized long newer() {
        return newer;
    }

    /** Retries come first and wait their turn, so that an outage slows everything down instead of piling up. */
    private @Nullable Job next() {
        if (failure != null) {
            return null;
        }
        Job retry = retries.poll();
        if (retry != null) {
            if (trouble.current().isPresent()) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(FIRST_BACK_OFF_MILLIS << retry.attempt));
            }
            return retry;
        }
        List<Segment> segments = blocks.next();
        return segments.isEmpty() ? null : new Job(segments, 0);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps any failure, and the phaser waits for it.
    private void start(Job job, BlockCommitter committer, Phaser commits) {
        SortedSnapshot snapshot =
                new SortedSnapshot(job.segments, policy.lineage().embeddings(), until);
        if (snapshot.coverage().spans().isEmpty()) {
            return;
        }
        commits.register();
        publish(snapshot, committer).whenComplete((outcome, thrown) -> {
            try {
                settle(job, outcome, thrown, snapshot.losers());
            } catch (RuntimeException | Error e) {
                failure = e;
            } finally {
                commits.arriveAndDeregister();
            }
        });
    }

    private CompletableFuture<Outcome> publish(SortedSnapshot snapshot, BlockCommitter committer) {
        int permits = snapshot.bytes() > COSTLY_BYTES ? 1 : 0;
        costlyWriters.acquireUninterruptibly(permits);
        try {
            return committer.publish(snapshot);
        } catch (RuntimeException | Error e) {
            return CompletableFuture.failedFuture(e);
        } finally {
            costlyWriters.release(permits);
        }
    }

    private void settle(Job job, @Nullable Outcome outcome, @Nullable Throwable thrown, long losers) {
        if (thrown != null) {
            RuntimeException cause = Commits.unwrap(thrown);
            if (!(cause instanceof StoreException away && away.isPassing())) {
                throw cause;
            }
            activity.add(Count.FAILURES, 1);
            trouble.report(cause.getMessage());
            retry(job, cause);
        } else if (outcome instanceof Outcome.Published published) {
            trouble.clear();
            activity.published(published);
            activity.add(Count.LOSING_EVENTS, losers);
            count(published.current().manifest(), false);
        } else if (outcome instanceof Outcome.Behind behind) {
            count(behind.current().manifest(), true);
        } else {
            activity.add(Count.CONFLICTS, 1);
            String dataset = DatasetName.of(job.segments.getFirst().block().toString());
            retry(job, StoreException.passing("cannot commit " + store.uri(DatasetName.manifestPath(dataset)), null));
        }
    }

    private void retry(Job job, RuntimeException otherwise) {
        if (job.attempt + 1 == MAX_ATTEMPTS) {
            throw otherwise;
        }
        retries.add(new Job(job.segments, job.attempt + 1));
    }

    private synchronized void count(DatasetManifest manifest, boolean wasNewer) {
        totals = totals.plus(Totals.of(manifest));
        done.accept(manifest.block());
        newer += wasNewer ? 1 : 0;
        if (root != null) {
            unlisted.put(DatasetName.of(manifest.block()), manifest.hasSignatures());
        }
    }
}
