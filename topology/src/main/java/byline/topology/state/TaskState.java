package byline.topology.state;

import byline.sinks.commit.RefusedException;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.Embeddings;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import byline.topology.block.Stamp;
import byline.topology.block.Totals;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueStore;

/** One task's blocks, and every step that their state can take. Only the stream thread calls it. */
public final class TaskState {
    /** What became of an event. */
    public enum Applied {
        WON,
        LOST,
        /** The state had it already, as after the application's offsets were reset. */
        REPEATED
    }

    /** A block with more keys than this, about a thousand signatures' worth, is costly to rewrite. */
    private static final int COSTLY_KEYS = 5_000;

    private final KeyValueStore<Bytes, byte[]> entityStore;
    private final Entities entities;
    private final Headers headers;
    private final Ledger ledger;
    private final List<TicketQueue> queues;
    private Id requeuedUpTo = Id.of(new byte[0]);
    private long requeued;
    private final long blocksAtStart;

    public TaskState(KeyValueStore<Bytes, byte[]> entityStore, KeyValueStore<Bytes, byte[]> blockStore, SeenKeys seen) {
        this.entityStore = entityStore;
        this.headers = new Headers(blockStore);
        this.ledger = new Ledger(blockStore);
        this.blocksAtStart = ledger.blocks;
        this.entities = new Entities(entityStore, blocksAtStart == 0 ? seen : null);
        this.queues = Stream.of(Lane.values())
                .map(lane -> new TicketQueue(lane, blockStore, ledger))
                .toList();
    }

    /** Merges one event and marks its block dirty, to be refreshed when {@code due}. */
    public Applied apply(Id block, EntityKey key, byte[] value, long now, long due) {
        Entity event = Entity.stored(key.id(), value);
        Stamp origin = event.stamp();
        BlockHeader header = headers.find(block);
        if (header == null) {
            header = new BlockHeader();
            ledger.blocks++;
        }
        Source source = header.source(Entity.topicOf(key.kind()).ordinal(), origin.partition(), origin.offset());
        if (origin.offset() < source.first) {
            throw new RefusedException(
                    "the state lacks events that came before those it holds", "Rebuild under a new --application-id");
        }
        if (origin.offset() <= source.last) {
            return Applied.REPEATED;
        }
        source.last = origin.offset();
        source.time = event.liftTime(source.time);
        boolean won = entities.merge(key, event, header, source);
        markDirty(block, header, now, due);
        headers.put(block, header);
        return won ? Applied.WON : Applied.LOST;
    }

    /**
     * Queues some more blocks for an output that is not the one that they were published to.
     *
     * @return whether every block is now published to this output or queued for it
     */
    public boolean requeueFor(String output, int most, long now) {
        if (output.equals(ledger.output)) {
            return true;
        }
        List<Id> blocks = blocksAtStart == 0 ? List.of() : headers.after(requeuedUpTo, most);
        for (Id block : blocks) {
            BlockHeader header = headers.get(block);
            header.announced = 0;
            header.rowsChanged = true;
            markDirty(block, header, now, now);
            headers.put(block, header);
            requeuedUpTo = block;
        }
        requeued += blocks.size();
        if (blocks.size() < most && requeued < blocksAtStart) {
            throw new DamagedStateException("a scan gave " + requeued + " of " + blocksAtStart + " blocks");
        }
        // Until all are queued, no output may take the state for its own.
        ledger.output = blocks.size() < most ? output : "";
        ledger.save();
        return blocks.size() < most;
    }

    /** Takes the tickets that are due. Each must come back through one of the steps below. */
    public List<Ticket> take(Lane lane, long dueBy, int most) {
        return queue(lane).take(dueBy, most);
    }

    public boolean mayHaveDue(Lane lane, long dueBy) {
        return queue(lane).mayHaveDue(dueBy);
    }

    /** If a block is costly to refresh, moves its ticket to that lane, due once the block has rested. */
    public boolean divertIfCostly(Ticket ticket, long now) {
        BlockHeader header = headers.get(ticket.block());
        boolean costly = header.rowsChanged && header.keyCount() > COSTLY_KEYS;
        if (costly) {
            move(ticket, Lane.COSTLY_REFRESH, Math.max(now, header.restUntil));
        }
        return costly;
    }

    public StoreSnapshot snapshot(Id block, Embeddings embeddings, ScanAids aids) {
        BlockHeader header = headers.get(block);
        if (header.rowsChanged) {
            header.rowsChanged = false;
            headers.put(block, header);
        }
        return new StoreSnapshot(entityStore, block, header, embeddings, aids);
    }

    /** The last generation that a {@code published} event told of. */
    public long announced(Id block) {
        return headers.get(block).announced;
    }

    /**
     * When the next steps for a block that was just published are due.
     *
     * @param changedSince when the first event that the snapshot missed was applied, if any was
     */
    public record Next(long changedSince, long refreshDue, long restUntil, OptionalLong sweepDue) {}

    /** Clears the dirty mark if the manifest covers the block's latest event, and otherwise queues the block again. */
    public void published(Ticket ticket, DatasetManifest manifest, Next next) {
        BlockHeader header = headers.get(ticket.block());
        queue(ticket.lane()).remove(ticket);
        Totals totals = Totals.of(manifest);
        ledger.totals = ledger.totals.minus(header.totals).plus(totals);
        header.totals = totals;
        header.published(manifest);
        header.failures = 0;
        header.restUntil = Math.max(header.restUntil, next.restUntil);
        header.dirty = false;
        if (header.coverage().standingTo(manifest.coverage()) != Coverage.Standing.SAME) {
            markDirty(ticket.block(), header, next.changedSince, next.refreshDue);
        }
        if (next.sweepDue.isPresent() && !header.sweepQueued) {
            header.sweepQueued = true;
            queue(Lane.SWEEP).add(ticket.block(), next.sweepDue.getAsLong(), ledger.sequence++, ticket.since());
        }
        headers.put(ticket.block(), header);
        ledger.save();
    }

    /** Counts one more refresh in a row that did not publish, and returns the count. */
    public int countFailure(Ticket ticket) {
        BlockHeader header = headers.get(ticket.block());
        header.failures = (byte) Math.min(header.failures + 1, Byte.MAX_VALUE);
        headers.put(ticket.block(), header);
        return header.failures;
    }

    /** Puts a ticket back, for later. */
    public void postpone(Ticket ticket, long due) {
        move(ticket, ticket.lane(), due);
    }

    /** Puts a block back under a new ticket. */
    public void reissue(Ticket ticket, long due) {
        queue(ticket.lane()).remove(ticket);
        queue(Lane.REFRESH).add(ticket.block(), due, ledger.sequence++, ticket.since());
        ledger.save();
    }

    /** Whether the block's last refresh did not publish. */
    public boolean hasFailed(Id block) {
        return headers.get(block).failures > 0;
    }

    /** Ends a block's sweeps until it next retires a file. */
    public void swept(Ticket ticket) {
        BlockHeader header = headers.get(ticket.block());
        header.sweepQueued = false;
        headers.put(ticket.block(), header);
        queue(Lane.SWEEP).remove(ticket);
        ledger.save();
    }

    public long dirtyBlocks() {
        return ledger.queued[Lane.REFRESH.ordinal()] + ledger.queued[Lane.COSTLY_REFRESH.ordinal()];
    }

    /** When the oldest change at the head of a refresh lane was applied, or {@link Long#MAX_VALUE}. */
    public long waitingSince() {
        return Math.min(
                queue(Lane.REFRESH).nextSince(), queue(Lane.COSTLY_REFRESH).nextSince());
    }

    /** Tickets issued from now on have at least this sequence. A ticket that is put back keeps its own. */
    public long nextSequence() {
        return ledger.sequence;
    }

    /** No refresh is queued for later than this. */
    public long latestDue() {
        return ledger.latestDue;
    }

    public Totals totals() {
        return ledger.totals;
    }

    private void markDirty(Id block, BlockHeader header, long since, long due) {
        if (!header.dirty) {
            header.dirty = true;
            queue(Lane.REFRESH).add(block, due, ledger.sequence++, since);
            ledger.save();
        }
    }

    private void move(Ticket ticket, Lane lane, long due) {
        queue(ticket.lane()).remove(ticket);
        queue(lane).add(ticket.block(), due, ticket.sequence(), ticket.since());
        ledger.save();
    }

    private TicketQueue queue(Lane lane) {
        return queues.get(lane.ordinal());
    }
}
