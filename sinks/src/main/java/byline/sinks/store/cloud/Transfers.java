package byline.sinks.store.cloud;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.StoreThreads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A store's background requests, bounded in number, in bytes held and in uploads waiting. */
final class Transfers implements AutoCloseable {
    private static final int MOST_REQUESTS = 32;
    private static final int MOST_BYTES = 64 << 20;
    private static final int MOST_UPLOADS = 1024;

    /** What an object counts for at least, and what a file counts for, so that their number is bounded too. */
    private static final int LEAST_WEIGHT = 32 << 10;

    private static final int FILE_WEIGHT = 8 << 20;

    private final Requests requests;
    private final InFlight objectBytes = new InFlight(MOST_BYTES);

    /** Apart from the objects' bytes, since a manifest holds its own until its objects are written. */
    private final InFlight manifestBytes = new InFlight(MOST_BYTES / 2);

    private final InFlight uploads = new InFlight(MOST_UPLOADS);
    private final ExecutorService requestThreads = StoreThreads.pool("request", MOST_REQUESTS);
    private final ExecutorService callerThreads = StoreThreads.pool("committed", MOST_REQUESTS / 2);

    Transfers(Requests requests) {
        this.requests = requests;
    }

    /** Waits for room, then starts work on an object's content. The content is released when the work ends. */
    <T> CompletableFuture<T> withObject(
            Content content, BooleanSupplier cancelled, Function<Payload, CompletableFuture<T>> work) {
        return with(objectBytes, content, cancelled, work);
    }

    <T> CompletableFuture<T> withManifest(Content content, Function<Payload, CompletableFuture<T>> work) {
        return with(manifestBytes, content, () -> false, work);
    }

    private static <T> CompletableFuture<T> with(
            InFlight bytes, Content content, BooleanSupplier cancelled, Function<Payload, CompletableFuture<T>> work) {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        Runnable release = () -> {
            Payload.release(content);
            released.complete(true);
        };
        try {
            long weight = content instanceof Content.OnDisk ? FILE_WEIGHT : Math.max(content.size(), LEAST_WEIGHT);
            bytes.admit(weight, released);
            return work.apply(new Payload(content, cancelled)).whenComplete((result, failure) -> release.run());
        } catch (RuntimeException | Error e) {
            release.run();
            throw e;
        }
    }

    /** Counts an upload as in flight until it has ended. */
    void admit(CompletableFuture<?> ended) {
        uploads.admit(1, ended);
    }

    CompletableFuture<Void> send(String verb, String key, Runnable request) {
        long queued = System.nanoTime();
        return CompletableFuture.runAsync(
                () -> {
                    requests.checkNoOutageSince(queued, verb, key);
                    request.run();
                },
                requestThreads);
    }

    /** Runs a caller's code away from the request threads, which it might otherwise wait for. */
    void tell(Runnable completion) {
        callerThreads.execute(completion);
    }

    static CompletableFuture<Void> all(List<? extends CompletableFuture<?>> work) {
        return CompletableFuture.allOf(work.toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public void close() {
        uploads.close();
        objectBytes.close();
        manifestBytes.close();
        requestThreads.shutdown();
        callerThreads.shutdown();
    }
}
