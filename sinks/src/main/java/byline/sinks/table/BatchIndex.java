package byline.sinks.table;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * S2AND's index from a key's hash to the record batches that hold it: one record for every row, sorted by unsigned hash
 * and then by batch. Neighbouring rows with one key are kept as a run, so memory follows keys and not author rows.
 */
public final class BatchIndex {
    /** The index formats, named by their magic. */
    public enum Format {
        /** S2AND 0.51: the header ends with the table's fingerprint. */
        S2ABI002,
        /** S2AND 1.0: no fingerprint. */
        S2ABI003
    }

    private static final int FLUSH_BYTES = 64 << 10;

    private final ByteBuilder pending = new ByteBuilder();
    private long[] hashes = new long[64];
    private int[] batches = new int[64];
    private int[] repeats = new int[64];
    private int runs;
    private long rows;

    public void clear() {
        runs = 0;
        rows = 0;
    }

    /** Adds the next row. Rows come in the table's order. */
    public void add(long keyHash, int batch) {
        rows++;
        if (runs > 0 && hashes[runs - 1] == keyHash && batches[runs - 1] == batch) {
            repeats[runs - 1]++;
            return;
        }
        if (runs == hashes.length) {
            hashes = Arrays.copyOf(hashes, runs * 2);
            batches = Arrays.copyOf(batches, runs * 2);
            repeats = Arrays.copyOf(repeats, runs * 2);
        }
        hashes[runs] = keyHash;
        batches[runs] = batch;
        repeats[runs++] = 1;
    }

    /** Writes the index of a table file with this size and fingerprint. Only {@code S2ABI002} uses the fingerprint. */
    public void write(Format format, String lookupKey, long tableSize, long fingerprint, ByteSink out) {
        byte[] magic = format.name().getBytes(StandardCharsets.US_ASCII);
        pending.clear();
        pending.add(magic, 0, magic.length);
        pending.addLong(rows);
        pending.addLong(tableSize);
        pending.addLong(Fnv1a.of(lookupKey));
        if (format == Format.S2ABI002) {
            pending.addLong(fingerprint);
        }
        for (int run : sortedRuns()) {
            for (int i = 0; i < repeats[run]; i++) {
                pending.addLong(hashes[run]);
                pending.addLong(batches[run]);
            }
            if (pending.size() >= FLUSH_BYTES) {
                out.write(pending.array(), 0, pending.size());
                pending.clear();
            }
        }
        out.write(pending.array(), 0, pending.size());
    }

    /** A stable sort: primitives that hold a hash's high bits and the run's number, then a pass for the low bits. */
    private int[] sortedRuns() {
        long numberBits = Integer.highestOneBit(runs | 1) * 2L - 1;
        long[] packed = new long[runs];
        for (int run = 0; run < runs; run++) {
            packed[run] = ((hashes[run] ^ Long.MIN_VALUE) & ~numberBits) | run;
        }
        Arrays.sort(packed);
        int[] order = new int[runs];
        for (int i = 0; i < runs; i++) {
            int run = (int) (packed[i] & numberBits);
            int place = i;
            for (; place > 0 && Long.compareUnsigned(hashes[order[place - 1]], hashes[run]) > 0; place--) {
                order[place] = order[place - 1];
            }
            order[place] = run;
        }
        return order;
    }
}
