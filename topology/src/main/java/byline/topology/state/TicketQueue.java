package byline.topology.state;

import byline.topology.block.Id;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * One lane's tickets, in the store. A ticket that is taken stays there until its work is done, so a crash loses none.
 * Reading only ever moves forward, and so never walks over the tombstones of finished tickets.
 */
final class TicketQueue {
    private final Lane lane;
    private final KeyValueStore<Bytes, byte[]> store;
    private final Ledger ledger;
    /** Every ticket before this due time and sequence has been taken. */
    private long readDue;

    private long readSequence;
    private long taken;
    /** No waiting ticket is due earlier. */
    private long nextDue;
    /** When the change behind the next waiting ticket was applied. */
    private long nextSince = Long.MAX_VALUE;

    TicketQueue(Lane lane, KeyValueStore<Bytes, byte[]> store, Ledger ledger) {
        this.lane = lane;
        this.store = store;
        this.ledger = ledger;
    }

    void add(Id block, long due, long sequence, long since) {
        Ticket ticket = new Ticket(lane, Math.max(due, readDue + 1), sequence, since, block);
        store.put(ticket.key(), ticket.value());
        nextDue = Math.min(nextDue, ticket.due());
        nextSince = Math.min(nextSince, since);
        ledger.queued[lane.ordinal()]++;
        if (lane != Lane.SWEEP) {
            ledger.latestDue = Math.max(ledger.latestDue, ticket.due());
        }
    }

    List<Ticket> take(long dueBy, int most) {
        List<Ticket> tickets = new ArrayList<>();
        if (most <= 0 || !mayHaveDue(dueBy)) {
            return tickets;
        }
        try (KeyValueIterator<Bytes, byte[]> waiting = store.range(
                Ticket.key(lane, readDue, readSequence), Ticket.key(lane, Long.MAX_VALUE, Long.MAX_VALUE))) {
            while (waiting() > 0) {
                if (!waiting.hasNext()) {
                    throw new DamagedStateException(waiting() + " waiting blocks are missing from its queue");
                }
                KeyValue<Bytes, byte[]> entry = waiting.next();
                Ticket ticket = Ticket.read(lane, entry.key, entry.value);
                if (ticket.due() > dueBy || tickets.size() == most) {
                    nextDue = ticket.due();
                    nextSince = ticket.since();
                    return tickets;
                }
                tickets.add(ticket);
                taken++;
                readDue = ticket.due();
                readSequence = ticket.sequence() + 1;
            }
        }
        nextDue = Long.MAX_VALUE;
        nextSince = Long.MAX_VALUE;
        return tickets;
    }

    /** Removes a ticket that was taken. */
    void remove(Ticket ticket) {
        store.put(ticket.key(), null);
        ledger.queued[lane.ordinal()]--;
        taken--;
    }

    boolean mayHaveDue(long dueBy) {
        return waiting() > 0 && nextDue <= dueBy;
    }

    long nextSince() {
        return nextSince;
    }

    private long waiting() {
        return ledger.queued[lane.ordinal()] - taken;
    }
}
