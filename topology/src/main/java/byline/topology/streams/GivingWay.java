package byline.topology.streams;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Holds one refresh's threads while other work is more urgent, and counts that time, which is not the refresh's cost. */
final class GivingWay implements Runnable {
    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final BooleanSupplier needed;
    private long waitedNanos;

    GivingWay(BooleanSupplier needed) {
        this.needed = needed;
    }

    @Override
    public void run() {
        if (needed.getAsBoolean()) {
            waitItOut();
        }
    }

    synchronized long waitedNanos() {
        return waitedNanos;
    }

    /** A second thread waits at the lock, so the time counts once. */
    private synchronized void waitItOut() {
        long start = System.nanoTime();
        while (needed.getAsBoolean()) {
            LockSupport.parkNanos(STEP_NANOS);
        }
        waitedNanos += System.nanoTime() - start;
    }
}
