package byline.topology.block;

import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.Map;

/** What some datasets hold, summed. Immutable. */
public final class Totals {
    private static final Withheld[] REASONS = Withheld.values();
    private static final int DATASETS = 0;
    private static final int EMPTY_DATASETS = 1;
    private static final int SIGNATURES = 2;
    private static final int WITHHELD = 3;
    private static final int COUNTS = WITHHELD + REASONS.length;

    /** The most that {@link #write} takes. */
    public static final int MAX_BYTES = Integer.BYTES + COUNTS * Long.BYTES;

    public static final Totals NONE = new Totals(new long[COUNTS]);

    private final long[] counts;

    private Totals(long[] counts) {
        this.counts = counts;
    }

    public static Totals of(DatasetManifest manifest) {
        long[] counts = new long[COUNTS];
        counts[DATASETS] = 1;
        counts[EMPTY_DATASETS] = manifest.hasSignatures() ? 0 : 1;
        counts[SIGNATURES] = manifest.rows(Table.SIGNATURES);
        manifest.withheld().forEach((reason, count) -> counts[WITHHELD + reason.ordinal()] = count);
        return new Totals(counts);
    }

    public static Totals read(ByteBuffer in) {
        int present = in.getInt();
        if (present == 0) {
            return NONE;
        }
        long[] counts = new long[COUNTS];
        for (; present != 0; present &= present - 1) {
            counts[Integer.numberOfTrailingZeros(present)] = in.getLong();
        }
        return new Totals(counts);
    }

    /** Writes a mask of the counts that are not zero, and then those. */
    public void write(ByteBuffer out) {
        int maskAt = out.position();
        int present = 0;
        out.putInt(0);
        for (int i = 0; i < COUNTS; i++) {
            if (counts[i] != 0) {
                present |= 1 << i;
                out.putLong(counts[i]);
            }
        }
        out.putInt(maskAt, present);
    }

    public Totals plus(Totals other) {
        return add(other, 1);
    }

    public Totals minus(Totals other) {
        return add(other, -1);
    }

    public long datasets() {
        return counts[DATASETS];
    }

    /** The datasets with no published signature. */
    public long emptyDatasets() {
        return counts[EMPTY_DATASETS];
    }

    public long signatures() {
        return counts[SIGNATURES];
    }

    /** The counts that are not zero. */
    public Map<Withheld, Long> withheld() {
        Map<Withheld, Long> withheld = new EnumMap<>(Withheld.class);
        for (Withheld reason : REASONS) {
            if (counts[WITHHELD + reason.ordinal()] != 0) {
                withheld.put(reason, counts[WITHHELD + reason.ordinal()]);
            }
        }
        return withheld;
    }

    private Totals add(Totals other, int sign) {
        long[] sum = counts.clone();
        for (int i = 0; i < COUNTS; i++) {
            sum[i] += sign * other.counts[i];
        }
        return new Totals(sum);
    }
}
