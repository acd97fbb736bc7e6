package byline.topology.streams;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** When dirty blocks are published: at the end of a window of the wall clock, less often in a backfill, or just once. */
public final class Pace {
    /** How often a task looks for due blocks and finished commits. */
    static final Duration TICK = Duration.ofMillis(25);

    private static final long FRESH_MILLIS = 15_000;
    private static final long MAX_RUSH_MILLIS = 3_000;
    private static final long FAR_BEHIND_RECORDS = 100_000;
    private static final long MAX_BACKFILL_DELAY_MILLIS = Duration.ofMinutes(5).toMillis();

    private final long window;
    private final boolean once;
    private final long runId = ThreadLocalRandom.current().nextLong();
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private volatile long caughtUpAsOf;
    private volatile long lag;
    private volatile boolean backfilling;

    private Pace(long window, boolean once) {
        this.window = window;
        this.once = once;
    }

    public static Pace every(Duration window) {
        return new Pace(Math.max(1, window.toMillis()), false);
    }

    /** Publishes nothing until the topics are read, then everything, and finishes. */
    public static Pace once() {
        return new Pace(1, true);
    }

    public boolean isOnce() {
        return once;
    }

    /** Completes when a run {@link #once} has published everything, the root manifest included. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** Every record that the input topics held at this time has been applied. */
    public void reportCaughtUp(long asOf) {
        caughtUpAsOf = asOf;
    }

    /** The application has this many records to read. A backfill lasts until it has caught up. */
    public void reportLag(long records, long now) {
        lag = records;
        backfilling = !isCaughtUp(now) && (backfilling || records > FAR_BEHIND_RECORDS);
    }

    public long lag() {
        return lag;
    }

    /** The latest time up to which all input is known to be applied, or 0. */
    public long caughtUpAsOf() {
        return caughtUpAsOf;
    }

    public boolean isCaughtUp(long now) {
        return caughtUpAsOf > 0 && (once || now - caughtUpAsOf <= Math.max(FRESH_MILLIS, window));
    }

    long windowEnd(long time) {
        return (time / window + 1) * window;
    }

    /** Whether a window has just ended. It is at most half of the time, so work that waits for it cannot starve. */
    boolean isRush(long now) {
        return now % window < Math.min(window / 2, MAX_RUSH_MILLIS);
    }

    /** The latest due time that is served now. */
    long dueBy(long now) {
        if (once) {
            return isCaughtUp(now) ? Long.MAX_VALUE : -1;
        }
        return backfilling && !isCaughtUp(now) ? now - Math.min(9 * window, MAX_BACKFILL_DELAY_MILLIS) : now;
    }

    long runId() {
        return runId;
    }
}
