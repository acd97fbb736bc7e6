package byline.sinks.read;

import byline.sinks.commit.Commits;
import byline.sinks.store.StoreThreads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works on a few items at once, taking them from their source only as fast as they are done. */
public final class Workers {
    private static final int WAITING_PER_THREAD = 16;

    private Workers() {}

    /** Returns once no work is running. The first failure stops further items from starting, and is thrown. */
    public static <T> void forEach(int threads, Consumer<Consumer<T>> source, Consumer<T> work) {
        ExecutorService pool = StoreThreads.pool("read", threads);
        int places = threads * WAITING_PER_THREAD;
        Semaphore free = new Semaphore(places);
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        try {
            source.accept(item -> {
                rethrow(failure.get());
                free.acquireUninterruptibly();
                pool.execute(() -> {
                    try {
                        if (failure.get() == null) {
                            work.accept(item);
                        }
                    } catch (RuntimeException | Error e) {
                        failure.compareAndSet(null, e);
                    } finally {
                        free.release();
                    }
                });
            });
        } catch (RuntimeException e) {
            failure.compareAndSet(null, e);
        } finally {
            free.acquireUninterruptibly(places);
            pool.shutdown();
        }
        rethrow(failure.get());
    }

    private static void rethrow(@Nullable Throwable failure) {
        if (failure != null) {
            throw Commits.unwrap(failure);
        }
    }
}
