package byline.topology.publish;

import byline.sinks.store.ObjectStore;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Sizes and names the pools that work beside the stream threads. */
public final class Threads {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    /** How many large blocks are encoded at once. Each holds its keys in memory. */
    public static final int COSTLY_WRITERS = Math.max(2, Math.min(4, CORES / 2));

    private Threads() {}

    /** A writer to a bucket mostly waits for replies, so many share a core. */
    public static int writersFor(ObjectStore store) {
        return store.uri("").startsWith("file:") ? Math.max(2, CORES) : Math.max(16, CORES);
    }

    public static ExecutorService pool(String name, int size) {
        return Executors.newFixedThreadPool(size, named(name));
    }

    /** A pool that takes only {@link Comparable} work, and runs the least first. */
    public static ExecutorService orderedPool(String name, int size) {
        return new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), named(name));
    }

    private static ThreadFactory named(String name) {
        AtomicInteger count = new AtomicInteger();
        return work -> {
            Thread thread = new Thread(work, "byline-" + name + "-" + count.incrementAndGet());
            thread.setDaemon(true);
            return thread;
        };
    }
}
