package byline.topology.replay;

import byline.serdes.check.EntityKind;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.Embeddings;
import byline.sinks.table.Table;
import byline.topology.block.Entity;
import byline.topology.replay.Segment.Origin;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;

/** A block's whole history, from its segments. A scan merges them, and each entity's events, as it goes. */
final class SortedSnapshot implements BlockHistory {
    private static final int SCAN_BUFFERS = 8 << 20;
    private static final int MAX_BUFFER = 64 << 10;

    /** The time that earlier runs had reached in a partition, to which a segment's stamps are lifted. */
    private record Carry(int topic, int partition, long time) {}

    private record Part(Segment segment, List<Carry> carries) {}

    private final List<Part> parts = new ArrayList<>();
    private final Embeddings embeddings;
    private final long until;
    private final Coverage coverage;
    private long losers;

    SortedSnapshot(List<Segment> segments, Embeddings embeddings, long until) {
        this.embeddings = embeddings;
        this.until = until;
        Map<Long, Origin> whole = new HashMap<>();
        for (Segment segment : segments) {
            List<Carry> carries = new ArrayList<>(3);
            for (Origin origin : segment.origins()) {
                Origin sofar = whole.computeIfAbsent(
                        (long) origin.topic << 32 | origin.partition,
                        key -> new Origin(origin.topic, origin.partition));
                carries.add(new Carry(origin.topic, origin.partition, sofar.time));
                if (sofar.time < until && origin.first >= 0) {
                    sofar.first = sofar.first < 0 ? origin.first : sofar.first;
                    sofar.last = origin.last;
                }
                sofar.time = Math.max(sofar.time, origin.time);
            }
            parts.add(new Part(segment, carries));
        }
        this.coverage = new Coverage(whole.values().stream()
                .filter(origin -> origin.first >= 0)
                .map(origin -> new Coverage.Span(origin.topic, origin.partition, origin.first, origin.last))
                .toList());
    }

    @Override
    public String block() {
        return parts.getFirst().segment.block().toString();
    }

    @Override
    public Coverage coverage() {
        return coverage;
    }

    @Override
    public Embeddings embeddings() {
        return embeddings;
    }

    @Override
    public Set<Table> changedSince(Coverage earlier) {
        return EnumSet.allOf(Table.class);
    }

    long bytes() {
        return parts.stream()
                .mapToLong(part -> part.segment.start(Segment.KINDS) - part.segment.position())
                .sum();
    }

    /** How many events the scans so far have met that lost to one before them. */
    long losers() {
        return losers;
    }

    @Override
    public void scan(EntityKind kind, Consumer<Entity> entities) {
        PriorityQueue<Cursor> cursors = open(kind);
        while (!cursors.isEmpty()) {
            Cursor first = cursors.remove();
            Entity winner = first.entity;
            // A cursor's entity lives only until it advances, so it is copied only if another event may follow it.
            if (first.repeats() || hasNext(cursors, winner)) {
                winner = winner.copy();
                requeue(first, cursors);
                while (hasNext(cursors, winner)) {
                    Cursor next = cursors.remove();
                    winner = merge(winner, next.entity);
                    requeue(next, cursors);
                }
                entities.accept(winner);
            } else {
                entities.accept(winner);
                requeue(first, cursors);
            }
        }
    }

    @Override
    public void scanEvents(EntityKind kind, Consumer<Entity> events) {
        for (PriorityQueue<Cursor> cursors = open(kind); !cursors.isEmpty(); ) {
            Cursor first = cursors.remove();
            events.accept(first.entity);
            requeue(first, cursors);
        }
    }

    private Entity merge(Entity held, Entity event) {
        if (!event.beats(held)) {
            losers++;
            held.absorb(event);
            return held;
        }
        Entity winner = event.copy();
        winner.absorb(held);
        return winner;
    }

    private PriorityQueue<Cursor> open(EntityKind kind) {
        PriorityQueue<Cursor> cursors = new PriorityQueue<>();
        int bufferSize = Math.min(MAX_BUFFER, SCAN_BUFFERS / parts.size());
        for (int order = 0; order < parts.size(); order++) {
            Segment segment = parts.get(order).segment;
            int length = segment.lengths()[kind.ordinal()];
            if (length > 0) {
                long start = segment.start(kind.ordinal());
                Frames frames = new Frames(segment.file(), start, start + length, bufferSize);
                requeue(new Cursor(frames, order, Entity.topicOf(kind).ordinal()), cursors);
            }
        }
        return cursors;
    }

    private static boolean hasNext(PriorityQueue<Cursor> cursors, Entity entity) {
        return !cursors.isEmpty() && cursors.element().entity.id().equals(entity.id());
    }

    private static void requeue(Cursor cursor, PriorityQueue<Cursor> cursors) {
        if (cursor.advance()) {
            cursors.add(cursor);
        }
    }

    /** One segment's events of one kind. */
    private final class Cursor implements Comparable<Cursor> {
        private final Frames frames;
        private final int order;
        private final int topic;

        @SuppressWarnings("NullAway.Init") // Set by the first advance, before anything reads it.
        private Entity entity;

        Cursor(Frames frames, int order, int topic) {
            this.frames = frames;
            this.order = order;
            this.topic = topic;
        }

        boolean advance() {
            while (frames.next()) {
                entity = new Entity(frames.id(), frames.bytes(), frames.valueStart(), frames.valueEnd());
                if (entity.liftTime(carry(entity.stamp().partition())) < until) {
                    return true;
                }
            }
            return false;
        }

        boolean repeats() {
            return frames.nextHasSameId();
        }

        @Override
        public int compareTo(Cursor other) {
            int byId = entity.id().compareTo(other.entity.id());
            return byId != 0 ? byId : order - other.order;
        }

        private long carry(int partition) {
            for (Carry carry : parts.get(order).carries) {
                if (carry.topic == topic && carry.partition == partition) {
                    return carry.time;
                }
            }
            throw new IllegalStateException("Every event of a segment has an origin");
        }
    }
}
