package byline.topology.streams;

import byline.sinks.commit.Outcome;
import byline.topology.state.StoreSnapshot;
import byline.topology.state.Ticket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One attempt to publish a block, from its snapshot until the stream thread has collected its outcome. */
final class Refresh {
    final Ticket ticket;
    final StoreSnapshot snapshot;
    final CompletableFuture<Outcome> outcome;
    /** When the first event that the snapshot missed was applied. */
    long changedSince = Long.MAX_VALUE;

    private volatile long encodingMillis;

    /** Starts the work on the ticket's lane. {@code openSnapshots} counts this one until it has been read. */
    Refresh(Ticket ticket, StoreSnapshot snapshot, Writers writers, AtomicInteger openSnapshots) {
        this.ticket = ticket;
        this.snapshot = snapshot;
        openSnapshots.incrementAndGet();
        this.outcome = CompletableFuture.completedFuture(writers)
                .thenComposeAsync(lent -> publish(lent, openSnapshots), writers.turnOf(ticket));
    }

    long encodingMillis() {
        return encodingMillis;
    }

    private CompletableFuture<Outcome> publish(Writers writers, AtomicInteger openSnapshots) {
        long start = System.nanoTime();
        try (snapshot) {
            snapshot.checkOpen();
            CompletableFuture<Outcome> commit = writers.committer().publish(snapshot);
            encodingMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            return commit;
        } finally {
            openSnapshots.decrementAndGet();
        }
    }
}
