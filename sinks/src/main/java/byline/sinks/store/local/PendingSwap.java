package byline.sinks.store.local;

import byline.sinks.store.Upload.Swap;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A commit that waits for its group.
 *
 * @param replacement a temporary file beside the target
 * @param unflushed the files that must be durable first, with the folders above them
 */
record PendingSwap(
        Path target, @Nullable String tag, Path replacement, List<Path> unflushed, CompletableFuture<Swap> outcome) {}
