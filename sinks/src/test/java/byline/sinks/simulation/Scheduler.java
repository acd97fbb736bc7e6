package byline.sinks.simulation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Virtual time. Each process has a thread, so that it can run blocking code, but only the one whose turn it is ever runs.
 * The order of turns follows from the delays alone.
 */
final class Scheduler {
    /** Ends a process where it stands. */
    static final class Killed extends Error {
        private static final long serialVersionUID = 1;

        Killed() {
            super("killed", null, false, false);
        }
    }

    /** Either an action to run in passing, or a thread to wake. */
    private record Turn(long time, long order, Runnable action, Semaphore sleeper) {}

    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final int MOST_TURNS = 100_000;
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "simulated-process");
        thread.setDaemon(true);
        return thread;
    });

    private final PriorityQueue<Turn> turns =
            new PriorityQueue<>(Comparator.comparingLong(Turn::time).thenComparingLong(Turn::order));
    private final Semaphore idle = new Semaphore(0);
    private final List<String> trace;
    private long millis;
    private long scheduled;
    private Throwable failure;

    Scheduler(boolean tracing) {
        trace = tracing ? new ArrayList<>() : null;
    }

    Instant now() {
        return START.plusMillis(millis);
    }

    void note(Supplier<String> line) {
        if (trace != null && failure == null) {
            trace.add(millis + " " + line.get());
        }
    }

    List<String> trace() {
        return trace;
    }

    /** Keeps the first failure, and ends every process at its next step. */
    void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
    }

    void later(long delay, Runnable action) {
        turns.add(new Turn(millis + delay, scheduled++, action, null));
    }

    void start(Runnable process) {
        Semaphore turn = queue(0);
        THREADS.execute(() -> {
            turn.acquireUninterruptibly();
            guarded(process);
            passTurn();
        });
    }

    /** Lets time pass for the calling process, while the others take their turns. */
    void sleep(long delay) {
        Semaphore turn = queue(delay);
        passTurn();
        turn.acquireUninterruptibly();
        if (failure != null) {
            throw new Killed();
        }
    }

    /** Runs until no process or delayed action is left, and throws the first failure. */
    void runToEnd() {
        passTurn();
        idle.acquireUninterruptibly();
        if (failure != null) {
            throw new AssertionError(failure.getMessage(), failure);
        }
    }

    private Semaphore queue(long delay) {
        if (scheduled > MOST_TURNS) {
            fail(new AssertionError("the writers never come to rest"));
        }
        Semaphore sleeper = new Semaphore(0);
        turns.add(new Turn(millis + delay, scheduled++, null, sleeper));
        return sleeper;
    }

    private void passTurn() {
        for (Turn turn = turns.poll(); turn != null; turn = turns.poll()) {
            millis = turn.time();
            if (turn.sleeper() != null) {
                turn.sleeper().release();
                return;
            }
            guarded(turn.action());
        }
        idle.release();
    }

    private void guarded(Runnable work) {
        try {
            work.run();
        } catch (Killed _) {
            // A crash is part of the story.
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }
}
