package byline.sinks.store;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * New objects, and the one compare-and-swap that makes them count. One thread at a time uses an upload, which ends with
 * {@link #commit} or {@link #abandon}. Calls block while the store has too much in flight, so memory stays bounded.
 */
public interface Upload {
    /** How a compare-and-swap ended. */
    enum Swap {
        /** The object was replaced, durably. */
        DONE,
        /** The store said that the tag did not match. That may be the answer to a retry of a write that succeeded. */
        REFUSED,
        /** The write may have happened, or may still happen. */
        UNKNOWN
    }

    /** A local file, not there yet but in a folder that is, in which to assemble content too large for memory. */
    Path spillFile(String path);

    /** Starts writing an object under a name that no one else uses. A failure may surface only in {@link #commit}. */
    void create(String path, Content content);

    /**
     * Once every created object is durable, writes {@code path} if it still has this tag, or does not exist for a null
     * tag. The future fails, with a {@link StoreException}, only if that write certainly did not happen.
     */
    CompletableFuture<Swap> commit(String path, @Nullable String tag, Content content);

    /**
     * Stops the writes in flight, and removes what this upload made as far as the store allows. After {@link #commit}
     * it removes nothing unless the swap was refused, so call it then only if the swap is known to be lost. Never throws.
     */
    void abandon();
}
