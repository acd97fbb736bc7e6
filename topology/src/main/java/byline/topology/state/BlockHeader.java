package byline.topology.state;

import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.table.Table;
import byline.topology.block.Totals;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** All that is known of a block apart from its entities. */
final class BlockHeader {
    private static final int FIXED_BYTES = 5 + 2 * Long.BYTES + (EntityKey.SECTIONS + 1) * Integer.BYTES;

    /** Whether the block is in a refresh queue: its dirty mark. */
    boolean dirty;
    /** Whether a table other than the seed tables changed since the last snapshot. */
    boolean rowsChanged;

    boolean sweepQueued;
    /** How many refreshes in a row have failed. */
    byte failures;
    /** The last generation that a {@code published} event told of. */
    long announced;
    /** No costly refresh starts before this time. */
    long restUntil;
    /** What the announced generation holds. */
    Totals totals = Totals.NONE;
    /** How many keys each section has, against which every scan is checked. */
    final int[] keys = new int[EntityKey.SECTIONS];

    private final List<Source> sources = new ArrayList<>(3);

    static BlockHeader read(byte[] bytes) {
        ByteBuffer in = Ledger.inKnownFormat(bytes);
        BlockHeader header = new BlockHeader();
        header.dirty = in.get() != 0;
        header.rowsChanged = in.get() != 0;
        header.sweepQueued = in.get() != 0;
        header.failures = in.get();
        header.announced = in.getLong();
        header.restUntil = in.getLong();
        header.totals = Totals.read(in);
        for (int section = 0; section < header.keys.length; section++) {
            header.keys[section] = in.getInt();
        }
        for (int count = in.getInt(); count > 0; count--) {
            header.sources.add(Source.read(in));
        }
        return header;
    }

    byte[] write() {
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES + Totals.MAX_BYTES + sources.size() * Source.BYTES);
        out.put(Ledger.FORMAT).put(flag(dirty)).put(flag(rowsChanged)).put(flag(sweepQueued));
        out.put(failures).putLong(announced).putLong(restUntil);
        totals.write(out);
        for (int count : keys) {
            out.putInt(count);
        }
        out.putInt(sources.size());
        for (Source source : sources) {
            source.write(out);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    /** The block's progress in a partition, which starts at this offset if it is new there. */
    Source source(int topic, int partition, long offset) {
        for (Source source : sources) {
            if (source.topic == topic && source.partition == partition) {
                return source;
            }
        }
        Source source = new Source(topic, partition, offset);
        sources.add(source);
        return source;
    }

    Coverage coverage() {
        return new Coverage(sources.stream()
                .map(source -> new Coverage.Span(source.topic, source.partition, source.first, source.last))
                .toList());
    }

    void published(DatasetManifest manifest) {
        announced = manifest.generation();
        sources.forEach(source -> source.published(manifest.coverage()));
    }

    Set<Table> changedSince(Coverage earlier) {
        Set<Table> changed = EnumSet.noneOf(Table.class);
        sources.forEach(source -> source.addChangesSince(earlier, changed));
        return changed;
    }

    long keyCount() {
        long count = 0;
        for (int section : keys) {
            count += section;
        }
        return count;
    }

    private static byte flag(boolean set) {
        return (byte) (set ? 1 : 0);
    }
}
