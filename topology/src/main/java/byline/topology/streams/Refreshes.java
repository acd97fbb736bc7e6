package byline.topology.streams;

import byline.sinks.commit.Commits;
import byline.sinks.commit.Outcome;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.store.StoreException;
import byline.topology.block.Id;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import byline.topology.state.Lane;
import byline.topology.state.TaskState;
import byline.topology.state.Ticket;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;

/** One task's refreshes in flight. Their number is bounded, so behind a slow store blocks wait in RocksDB and coalesce. */
final class Refreshes {
    private static final int OPEN_SNAPSHOTS = 32;
    private static final int IN_FLIGHT = 512;
    /** After a costly refresh, a block rests for this many times its cost. */
    private static final int REST_PER_COST = 2;

    private static final long FIRST_BACK_OFF_MILLIS = 250;
    private static final long MAX_BACK_OFF_MILLIS = 15_000;
    /** So many failures in a row mean that the store is away, and the whole task slows down. */
    private static final int OUTAGE_FAILURES = 64;

    private static final long PAUSE_MILLIS = 1_000;

    private final Wiring wiring;
    private final Pace pace;
    private final Activity activity;
    private final TaskState state;
    private final Announcer announcer;
    private final Map<Id, Refresh> inFlight = new HashMap<>();
    private final AtomicInteger openCheap = new AtomicInteger();
    private final AtomicInteger openCostly = new AtomicInteger();
    private int failuresInRow;
    private long pausedUntil;
    /** For a single run: the tickets before this sequence are owed, and new ones queue behind all of them. */
    private long owedBefore = -1;

    private long owed;
    private long earliestDue;

    Refreshes(Wiring wiring, TaskState state, Announcer announcer) {
        this.wiring = wiring;
        this.pace = wiring.pace();
        this.activity = wiring.health().activity();
        this.state = state;
        this.announcer = announcer;
    }

    /** When a change that was applied at this time is to be published. */
    long dueFor(long time) {
        return Math.max(earliestDue, pace.windowEnd(time));
    }

    void changed(Id block, long now) {
        Refresh refresh = inFlight.isEmpty() ? null : inFlight.get(block);
        if (refresh != null) {
            refresh.changedSince = Math.min(refresh.changedSince, now);
        }
    }

    void start(long now) {
        if (pace.isOnce() && owedBefore < 0 && pace.isCaughtUp(now)) {
            owedBefore = state.nextSequence();
            owed = state.dirtyBlocks();
            earliestDue = state.latestDue() + 1;
        }
        if (now < pausedUntil || (pace.isOnce() && owed == 0)) {
            return;
        }
        long dueBy = pace.dueBy(now);
        int room = Math.min(OPEN_SNAPSHOTS - openCheap.get(), IN_FLIGHT - inFlight.size());
        for (Ticket ticket : state.take(Lane.REFRESH, dueBy, room)) {
            if (!state.divertIfCostly(ticket, now)) {
                start(ticket, openCheap);
            }
        }
        for (Ticket ticket : state.take(Lane.COSTLY_REFRESH, Math.max(dueBy, now), 1 - openCostly.get())) {
            start(ticket, openCostly);
        }
    }

    void collect(long now) {
        for (Iterator<Refresh> all = inFlight.values().iterator(); all.hasNext(); ) {
            Refresh refresh = all.next();
            if (refresh.outcome.isDone()) {
                all.remove();
                try {
                    settle(refresh, Commits.await(refresh.outcome), now);
                } catch (StoreException e) {
                    failed(refresh.ticket, e, now);
                }
            }
        }
    }

    boolean hasFinishedOnce() {
        return owedBefore >= 0 && owed == 0 && inFlight.isEmpty();
    }

    long oldestChange() {
        long oldest = state.waitingSince();
        for (Refresh refresh : inFlight.values()) {
            oldest = Math.min(oldest, refresh.ticket.since());
        }
        return oldest;
    }

    /** Closes every snapshot, which makes its reader abandon its upload. The dirty marks stay for the next owner. */
    void cancel() {
        inFlight.values().forEach(refresh -> refresh.snapshot.close());
        inFlight.clear();
    }

    private void start(Ticket ticket, AtomicInteger open) {
        inFlight.put(ticket.block(), new Refresh(ticket, state, wiring, open));
    }

    private void settle(Refresh refresh, Outcome outcome, long now) {
        failuresInRow = 0;
        Ticket ticket = refresh.ticket;
        if (outcome instanceof Outcome.Published published) {
            wiring.health().trouble(Work.PUBLISHING).clear();
            activity.published(published, refresh.encodingMillis(), now);
            long announced = state.announced(ticket.block());
            announcer.published(published, announced, now);
            DatasetManifest manifest = published.current().manifest();
            state.published(ticket, manifest, next(refresh, manifest, announced, now));
            owed -= ticket.sequence() < owedBefore ? 1 : 0;
            return;
        }
        activity.add(Count.CONFLICTS, 1);
        if (outcome instanceof Outcome.Behind && ticket.sequence() < owedBefore) {
            // The topics were read to their end, so what is published covers all that this run owes.
            state.reissue(ticket, dueFor(now));
            owed--;
        } else {
            backOff(ticket, now);
        }
    }

    private TaskState.Next next(Refresh refresh, DatasetManifest manifest, long announced, long now) {
        long since = Math.min(refresh.changedSince, now);
        long cost = refresh.ticket.lane() == Lane.COSTLY_REFRESH ? refresh.encodingMillis() : 0;
        // An attempt that failed, here or under an earlier owner, may have left files behind.
        boolean litter = !manifest.retired().isEmpty()
                || manifest.generation() != announced + 1
                || state.hasFailed(refresh.ticket.block());
        return new TaskState.Next(
                since,
                dueFor(since),
                now + REST_PER_COST * cost,
                litter
                        ? OptionalLong.of(
                                Sweeps.dueAfter(now + wiring.settings().grace().toMillis()))
                        : OptionalLong.empty());
    }

    private void failed(Ticket ticket, StoreException failure, long now) {
        if (pace.isOnce() && !failure.isPassing()) {
            throw failure;
        }
        activity.add(Count.FAILURES, 1);
        wiring.health().trouble(Work.PUBLISHING).report(failure.getMessage());
        if (++failuresInRow >= OUTAGE_FAILURES) {
            pausedUntil = now + PAUSE_MILLIS;
        }
        backOff(ticket, now);
    }

    private void backOff(Ticket ticket, long now) {
        long delay = FIRST_BACK_OFF_MILLIS << Math.min(state.countFailure(ticket) - 1, 10);
        state.postpone(ticket, now + Math.min(delay, MAX_BACK_OFF_MILLIS));
        if (pace.isOnce()) {
            // A single run serves tickets whether or not they are due.
            pausedUntil = Math.max(pausedUntil, now + FIRST_BACK_OFF_MILLIS);
        }
    }
}
