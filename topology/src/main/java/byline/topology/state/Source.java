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

    static final int BYTES = 1 + Integer.BYTES + (3 + TRACKED.size()) * Long.BYTES;

    final int topic;
    final int partition;
    final long first;
    long last;
    /** The highest timestamp so far. */
    long time;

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
        for (int i = 0; i < source.changedAt.length; i++) {
            source.changedAt[i] = in.getLong();
        }
        return source;
    }

    void write(ByteBuffer out) {
        out.put((byte) topic).putInt(partition).putLong(first).putLong(last).putLong(time);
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

    void addChangesSince(Coverage earlier, Set<Table> changed) {
        Coverage.Span span = earlier.span(topic, partition);
        for (int i = 0; i < changedAt.length; i++) {
            if (changedAt[i] > (span == null ? -1 : span.last())) {
                changed.add(TRACKED.get(i));
            }
        }
    }
}
