package byline.sinks.store.cloud;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.StoreException;
import byline.sinks.store.Upload;
import byline.sinks.store.cloud.RequestFailure.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends objects in parallel as they come, and the conditional write after the last of them. */
final class CloudUpload implements Upload {
    private static final Logger LOG = LoggerFactory.getLogger(CloudUpload.class);

    private final BucketLocation location;
    private final Bucket bucket;
    private final Requests requests;
    private final Transfers transfers;
    private final List<CompletableFuture<Void>> writes = new ArrayList<>();
    private final long started = System.nanoTime();
    private final List<String> keys = new ArrayList<>();
    private final SpillFolder spills = new SpillFolder(SpillFolder.usualParent());
    private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();

    /** Whether a request that names the objects went out, and is not known to have had no effect. */
    private volatile boolean mayBeNamed;

    private volatile boolean committing;
    private volatile Swap outcome = Swap.UNKNOWN;

    CloudUpload(BucketLocation location, Bucket bucket, Requests requests, Transfers transfers) {
        this.location = location;
        this.bucket = bucket;
        this.requests = requests;
        this.transfers = transfers;
    }

    @Override
    public Path spillFile(String path) {
        return spills.newFile();
    }

    @Override
    public void create(String path, Content content) {
        try {
            String key = location.key(path);
            writes.add(transfers.withObject(content, () -> firstFailure.get() != null, payload -> send(key, payload)));
            keys.add(key);
        } catch (StoreException e) {
            Payload.release(content);
            firstFailure.compareAndSet(null, e);
            throw e;
        }
    }

    private CompletableFuture<Void> send(String key, Payload payload) {
        return transfers
                .send("write", key, () -> {
                    payload.checkWanted();
                    bucket.put(key, payload, requests);
                })
                .exceptionally(failure -> {
                    firstFailure.compareAndSet(null, InFlight.unwrapped(failure));
                    return null;
                });
    }

    @Override
    public CompletableFuture<Swap> commit(String path, @Nullable String tag, Content content) {
        CompletableFuture<Swap> told = new CompletableFuture<>();
        try {
            String key = location.key(path);
            transfers.admit(told);
            committing = true;
            CompletableFuture<Void> swapped = transfers.withManifest(
                    content,
                    payload -> Transfers.all(writes)
                            .thenCompose(written -> transfers.send("write", key, () -> swap(key, tag, payload))));
            InFlight.after(swapped, failure -> end(told, failure));
        } catch (StoreException e) {
            Payload.release(content);
            committing = false;
            told.completeExceptionally(e);
            abandon();
        }
        return told;
    }

    private void swap(String key, @Nullable String tag, Payload payload) {
        if (firstFailure.get() == null) {
            outcome = requests.call("write", key, () -> swapOnce(key, tag, payload));
        }
    }

    private Swap swapOnce(String key, @Nullable String tag, Payload payload) {
        boolean doubtBefore = mayBeNamed;
        mayBeNamed = true;
        try {
            bucket.swap(key, tag, payload);
            return Swap.DONE;
        } catch (RequestFailure failure) {
            mayBeNamed = doubtBefore || failure.kind() == Kind.UNANSWERED;
            if (failure.kind() == Kind.STALE) {
                return Swap.REFUSED;
            }
            throw failure;
        }
    }

    private void end(CompletableFuture<Swap> told, @Nullable Throwable swapFailure) {
        spills.remove();
        Throwable objectFailure = firstFailure.get();
        Throwable failure = objectFailure == null ? swapFailure : objectFailure;
        if (failure != null && !mayBeNamed) {
            InFlight.after(deleteObjects(), _ -> transfers.tell(() -> told.completeExceptionally(failure)));
            return;
        }
        if (failure != null) {
            LOG.warn("The outcome of a commit is unknown: {}", failure.getMessage());
        }
        committing = false;
        transfers.tell(() -> told.complete(outcome));
    }

    @Override
    public void abandon() {
        if (committing || mayBeNamed) {
            return;
        }
        firstFailure.compareAndSet(null, StoreException.passing("the upload was abandoned", null));
        boolean interrupted = Thread.interrupted();
        try {
            CompletableFuture<Boolean> ended = new CompletableFuture<>();
            transfers.admit(ended);
            InFlight.after(
                    Transfers.all(writes).thenRun(spills::remove).thenCompose(stopped -> deleteObjects()),
                    _ -> ended.complete(true));
        } catch (StoreException e) {
            spills.remove();
            LOG.debug("Left an abandoned upload to clean-up: {}", e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Does not wait out an outage a second time: what stays is an unnamed attempt, which clean-up removes. */
    private CompletableFuture<Void> deleteObjects() {
        return Transfers.all(keys.stream()
                .map(key -> transfers.send("delete", key, () -> {
                    requests.checkNoOutageSince(started, "delete", key);
                    requests.run("delete", key, () -> bucket.delete(key));
                }))
                .toList());
    }
}
