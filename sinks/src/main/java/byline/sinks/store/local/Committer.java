package byline.sinks.store.local;

import byline.sinks.store.InFlight;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoreThreads;
import byline.sinks.store.Upload.Swap;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Takes all the commits that are waiting, settles them as one group, and starts again. */
final class Committer implements AutoCloseable {
    private static final int MOST_IN_FLIGHT = 8192;
    private static final long LOCK_RETRY_MILLIS = 5;
    private static final long WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(30);
    private static final int MOST_WAITS = 8;
    private static final int WORTH_A_WAIT = 16;
    private static final long HUGE_FILE = 64 << 20;

    private final Root root;
    private final Duration lockPatience;
    private final InFlight commits = new InFlight(MOST_IN_FLIGHT);
    private final BlockingQueue<PendingSwap> waiting = new LinkedBlockingQueue<>();
    private final ExecutorService groupThread = StoreThreads.pool("commit", 1);
    private final ExecutorService flushThreads = StoreThreads.pool("flush", 16);
    private final ExecutorService largeFileThreads = StoreThreads.pool("flush-large", 4);
    private final ExecutorService callerThreads = StoreThreads.pool("committed", 4);
    private final AtomicInteger hugeFlushes = new AtomicInteger();
    private final Durability durability;

    Committer(Root root, Duration lockPatience) {
        this.root = root;
        this.lockPatience = lockPatience;
        this.durability = new Durability(
                root.folder(), flushThreads, () -> hugeFlushes.get() > 0 || root.hasSpillOver(HUGE_FILE));
    }

    /** Flushes a large file outside any group, so that other commits do not wait for it. */
    CompletableFuture<Void> flushAlone(Path file, long size) {
        int huge = size > HUGE_FILE ? 1 : 0;
        hugeFlushes.addAndGet(huge);
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        Durability.force(file);
                    } catch (IOException e) {
                        throw DiskErrors.cannot("write", file, e);
                    } finally {
                        hugeFlushes.addAndGet(-huge);
                    }
                },
                largeFileThreads);
    }

    /** Blocks while too many commits are in flight, then counts this one until its caller is told. */
    void admit(CompletableFuture<Swap> told) {
        commits.admit(1, told);
    }

    /** Lets a commit join a group once its large files are durable. */
    void submit(PendingSwap swap, CompletableFuture<Void> largeFiles) {
        InFlight.after(largeFiles, failure -> {
            if (failure != null) {
                swap.outcome().completeExceptionally(failure);
                return;
            }
            waiting.add(swap);
            groupThread.execute(this::settleWaiting);
        });
    }

    private void settleWaiting() {
        List<PendingSwap> swaps = new ArrayList<>();
        waiting.drainTo(swaps);
        // While commits pour in the group waits for more, since a large one costs the disk little more.
        boolean pouring = swaps.size() > 1;
        for (int waits = 0; pouring && waits < MOST_WAITS; waits++) {
            LockSupport.parkNanos(WAIT_NANOS);
            pouring = waiting.drainTo(swaps) >= WORTH_A_WAIT;
        }
        if (!swaps.isEmpty()) {
            settle(swaps, 0);
        }
    }

    private void settle(List<PendingSwap> swaps, long millisLockedOut) {
        CommitGroup group = new CommitGroup(root, durability);
        try {
            List<PendingSwap> busy = group.swap(millisLockedOut == 0 ? group.flush(swaps) : swaps);
            if (millisLockedOut >= lockPatience.toMillis()) {
                busy.forEach(swap -> group.fail(swap, lockedOut(swap)));
            } else if (!busy.isEmpty()) {
                CompletableFuture.delayedExecutor(LOCK_RETRY_MILLIS, TimeUnit.MILLISECONDS, groupThread)
                        .execute(() -> settle(busy, millisLockedOut + LOCK_RETRY_MILLIS));
            }
            callerThreads.execute(group::complete);
        } catch (RuntimeException | Error e) {
            // No caller may wait for ever, and this is the one answer that is always true.
            swaps.forEach(swap -> swap.outcome().complete(Swap.UNKNOWN));
            throw e;
        }
    }

    private static StoreException lockedOut(PendingSwap swap) {
        return StoreException.passing("cannot replace " + swap.target() + ": another process holds its lock", null);
    }

    @Override
    public void close() {
        commits.close();
        List.of(groupThread, flushThreads, largeFileThreads, callerThreads).forEach(ExecutorService::shutdown);
    }
}
