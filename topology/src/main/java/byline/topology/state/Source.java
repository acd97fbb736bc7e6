package byline.topology.state;

import byline.sinks.manifest.Coverage;
import byline.sinks.table.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** How far a block has come in one source partition, and at which offset there each costly table last changed. */
final class Source {
    /** The tables whose changes are tracked. Author rows go with their papers, and seed tables are always rebuilt. */
    static final List<Table> TRACKED = List.of(Table.SIGNATURES, Table.PAPERS, Table.SPECTER, Table.SPECTER2);

    static final int BYTES = 1 + Integer.BYTES + (4 + TRACKED.size()) * Long.BYTES;

    final int topic;
    final int partition;
    final long first;
    long last;
    /** The highest timestamp so far. */
    long time;

    private long published = -1;
    private final long[] changedAt = new long[TRACKED.size()];

    Source(int topic, int partition, long first) {
        this.topic = topic;
        this.partition = partition;
        this.first = first;
        this.last = first - 1;
        Arrays.fill(changedAt, -1);
    }

    static Source read(ByteBuffer in) {
        Source source = new Source(in.get(), in.getInt(), in.getLong());
        source.last = in.getLong();
        source.time = in.getLong();
        source.published = in.getLong();
        for (int i = 0; i < source.changedAt.length; i++) {
            source.changedAt[i] = in.getLong();
        }
        return source;
    }

    void write(ByteBuffer out) {
        out.put((byte) topic)
                .putInt(partition)
                .putLong(first)
                .putLong(last)
                .putLong(time)
                .putLong(published);
        for (long offset : changedAt) {
            out.putLong(offset);
        }
    }

    /** Notes that the latest event changed these tracked tables. */
    void changed(List<Table> tables) {
        for (Table table : tables) {
            changedAt[TRACKED.indexOf(table)] = last;
        }
    }

    /** Notes how far a generation that was published from this state reaches. */
    void published(Coverage coverage) {
        published = lastIn(coverage);
    }

    /**
     * What an event changes depends on those applied before it. So the marks hold only against a generation of this
     * state's own, and not against one whose writer met the partitions in another order.
     */
    void addChangesSince(Coverage earlier, Set<Table> changed) {
        boolean own = lastIn(earlier) == published;
        for (int i = 0; i < changedAt.length; i++) {
            if (!own || changedAt[i] > published) {
                changed.add(TRACKED.get(i));
            }
        }
    }

    private long lastIn(Coverage coverage) {
        Coverage.Span span = coverage.span(topic, partition);
        return span == null ? -1 : span.last();
    }
}
