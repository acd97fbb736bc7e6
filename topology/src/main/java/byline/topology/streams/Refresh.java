package byline.topology.streams;

import byline.sinks.commit.Outcome;
import byline.topology.state.StoreSnapshot;
import byline.topology.state.TaskState;
import byline.topology.state.Ticket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** One attempt to publish a block, from its snapshot until the stream thread has collected its outcome. */
final class Refresh {
    final Ticket ticket;
    final StoreSnapshot snapshot;
    final CompletableFuture<Outcome> outcome;
    /** When the first event that the snapshot missed was applied. */
    long changedSince = Long.MAX_VALUE;

    private final GivingWay givingWay;
    private volatile long encodingMillis;

    /** Takes the snapshot and starts the work. {@code openSnapshots} counts this one until it has been read. */
    Refresh(Ticket ticket, TaskState state, Wiring wiring, AtomicInteger openSnapshots) {
        Writers writers = wiring.writers();
        Executor turn = writers.turnOf(ticket, state.hasFailed(ticket.block()));
        this.ticket = ticket;
        this.givingWay = writers.givingWay(ticket, wiring.pace());
        this.snapshot =
                state.snapshot(ticket.block(), wiring.settings().embeddings(), writers.aidsFor(ticket, givingWay));
        openSnapshots.incrementAndGet();
        this.outcome =
                CompletableFuture.completedFuture(writers).thenComposeAsync(lent -> publish(lent, openSnapshots), turn);
    }

    long encodingMillis() {
        return encodingMillis;
    }

    private CompletableFuture<Outcome> publish(Writers writers, AtomicInteger openSnapshots) {
        long start = System.nanoTime();
        try (snapshot) {
            snapshot.checkOpen();
            CompletableFuture<Outcome> commit = writers.committer().publish(snapshot);
            encodingMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start - givingWay.waitedNanos());
            return commit;
        } finally {
            openSnapshots.decrementAndGet();
        }
    }
}
