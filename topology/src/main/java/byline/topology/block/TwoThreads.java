package byline.topology.block;

import byline.sinks.commit.Commits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Does two parts of one job side by side. The first failure stops the other part, and is the one that is thrown. */
final class TwoThreads {
    private final CompletableFuture<Void> firstFailure = new CompletableFuture<>();

    /** Ends only when both parts have, since after a failure the caller removes what they wrote. */
    void run(Runnable here, Runnable there, Executor second) {
        var other = CompletableFuture.runAsync(() -> attempt(there), second);
        attempt(here);
        other.join();
        stopIfFailed();
    }

    /** Each part calls this between its steps. */
    void stopIfFailed() {
        if (firstFailure.isDone()) {
            Commits.await(firstFailure);
        }
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (RuntimeException | Error e) {
            firstFailure.completeExceptionally(e);
        }
    }
}
