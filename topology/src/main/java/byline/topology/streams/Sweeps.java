package byline.topology.streams;

import byline.sinks.commit.BlockSweeper.Garbage;
import byline.sinks.commit.Commits;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.store.StoreException;
import byline.topology.publish.Activity.Count;
import byline.topology.state.Lane;
import byline.topology.state.TaskState;
import byline.topology.state.Ticket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Removes one task's retired files after the grace period, also for blocks that have gone quiet. */
final class Sweeps {
    private static final int IN_FLIGHT = 16;
    /** A busy block is listed at most this many times in a grace period, since listings cost money too. */
    private static final int SWEEPS_PER_GRACE = 4;

    private static final long CLOCK_SLACK_MILLIS = 1_000;

    private record Sweep(Ticket ticket, long generation, CompletableFuture<Garbage> garbage) {}

    private final Wiring wiring;
    private final TaskState state;
    private final long interval;
    private final List<Sweep> inFlight = new ArrayList<>();

    Sweeps(Wiring wiring, TaskState state) {
        this.wiring = wiring;
        this.state = state;
        this.interval = wiring.settings().grace().toMillis() / SWEEPS_PER_GRACE;
    }

    /** When to sweep for a file whose grace ends at this time. */
    static long dueAfter(long graceEnd) {
        return graceEnd + CLOCK_SLACK_MILLIS;
    }

    void tick(long now) {
        for (Iterator<Sweep> all = inFlight.iterator(); all.hasNext(); ) {
            Sweep sweep = all.next();
            if (sweep.garbage.isDone()) {
                all.remove();
                settle(sweep, now);
            }
        }
        for (Ticket ticket : state.take(Lane.SWEEP, now, IN_FLIGHT - inFlight.size())) {
            String dataset = DatasetName.of(ticket.block().toString());
            inFlight.add(new Sweep(
                    ticket,
                    state.announced(ticket.block()),
                    CompletableFuture.supplyAsync(
                            () -> sweep(dataset), wiring.writers().upkeep())));
        }
    }

    boolean isIdle(long now) {
        return inFlight.isEmpty() && !state.mayHaveDue(Lane.SWEEP, now);
    }

    private Garbage sweep(String dataset) {
        try {
            return wiring.writers().sweeper().sweep(dataset);
        } catch (ManifestException e) {
            throw StoreException.lasting(
                    wiring.writers().uri(DatasetName.manifestPath(dataset)) + " " + e.getMessage(), e);
        }
    }

    private void settle(Sweep sweep, long now) {
        long again = dueAfter(now + interval);
        try {
            Garbage garbage = Commits.await(sweep.garbage);
            wiring.health().activity().add(Count.FILES_REMOVED, garbage.paths().size());
            Instant nextDue = garbage.nextDue();
            if (nextDue != null) {
                state.postpone(sweep.ticket, Math.max(again, dueAfter(nextDue.toEpochMilli())));
            } else if (state.announced(sweep.ticket.block()) != sweep.generation) {
                // A commit meanwhile may have retired files that this sweep did not see.
                state.postpone(sweep.ticket, again);
            } else {
                state.swept(sweep.ticket);
            }
        } catch (StoreException e) {
            wiring.health().activity().add(Count.FAILURES, 1);
            wiring.health().trouble(Work.CLEANING).report(e.getMessage());
            state.postpone(sweep.ticket, again);
            return;
        }
        wiring.health().trouble(Work.CLEANING).clear();
    }
}
