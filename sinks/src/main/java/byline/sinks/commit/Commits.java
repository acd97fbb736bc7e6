package byline.sinks.commit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Waiting for commits, which complete on the store's threads. */
public final class Commits {
    private Commits() {}

    /** Waits, and throws what the commit threw. */
    public static <T> T await(CompletableFuture<T> commit) {
        try {
            return commit.join();
        } catch (CompletionException e) {
            throw unwrap(e);
        }
    }

    /** The failure itself, without the wrappers of a future. An error is thrown. */
    public static RuntimeException unwrap(Throwable failure) {
        Throwable cause = failure;
        while ((cause instanceof CompletionException || cause instanceof ExecutionException)
                && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof Error error) {
            throw error;
        }
        return cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(cause);
    }
}
