package byline.sinks.store;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Bounds a store's background work, by making the threads that add to it wait. */
public final class InFlight implements AutoCloseable {
    private final int capacity;
    private final Semaphore room;
    private volatile boolean closed;

    public InFlight(int capacity) {
        this.capacity = capacity;
        this.room = new Semaphore(capacity, true);
    }

    /** Waits for room, and holds it until the work ends. Work that outweighs the whole capacity runs alone. */
    public void admit(long weight, CompletableFuture<?> work) {
        int held = (int) Math.min(weight, capacity);
        try {
            room.acquire(held);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw StoreException.passing("interrupted while waiting for the store", e);
        }
        if (closed) {
            room.release(held);
            throw StoreException.lasting("the store is closed", null);
        }
        after(work, failure -> room.release(held));
    }

    /** Runs an action when work ends, with what the work threw or with null. */
    @SuppressWarnings("FutureReturnValueIgnored") // the action is handed the failure
    public static void after(CompletableFuture<?> work, Consumer<@Nullable Throwable> action) {
        work.whenComplete((result, failure) -> action.accept(failure == null ? null : unwrapped(failure)));
    }

    /** What work threw, without the wrapper that a future adds. */
    public static Throwable unwrapped(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    /** Waits for work, and throws what it threw. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw unwrapped(e) instanceof RuntimeException thrown ? thrown : e;
        }
    }

    /** Admits no more, and waits for what is in flight. */
    @Override
    public void close() {
        closed = true;
        room.acquireUninterruptibly(capacity);
        room.release(capacity);
    }
}
