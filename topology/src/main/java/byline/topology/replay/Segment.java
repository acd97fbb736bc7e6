package byline.topology.replay;

import byline.serdes.check.EntityKind;
import byline.topology.block.Id;
import byline.topology.block.ScratchFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One block's events in one sorted run: where they are in the scratch file, kind after kind, and where they came from.
 *
 * @param lengths the bytes of each kind
 */
record Segment(Id block, ScratchFile file, long position, int[] lengths, List<Origin> origins) {
    static final int KINDS = EntityKind.values().length;

    /** What a run holds of a block's events in one source partition. */
    static final class Origin {
        private static final int BYTES = 2 * Integer.BYTES + 3 * Long.BYTES;

        final int topic;
        final int partition;
        /** The offsets of the first and last events that were kept, or -1. */
        long first = -1;

        long last = -1;
        /** The highest timestamp in this run, also of events past the cut. */
        long time;

        Origin(int topic, int partition) {
            this.topic = topic;
            this.partition = partition;
        }
    }

    static Segment read(Id block, ScratchFile file, ByteBuffer in) {
        long position = in.getLong();
        int[] lengths = new int[KINDS];
        for (int kind = 0; kind < KINDS; kind++) {
            lengths[kind] = in.getInt();
        }
        List<Origin> origins = new ArrayList<>(3);
        while (in.hasRemaining()) {
            Origin origin = new Origin(in.getInt(), in.getInt());
            origin.first = in.getLong();
            origin.last = in.getLong();
            origin.time = in.getLong();
            origins.add(origin);
        }
        return new Segment(block, file, position, lengths, origins);
    }

    byte[] write() {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES + KINDS * Integer.BYTES + origins.size() * Origin.BYTES);
        out.putLong(position);
        for (int length : lengths) {
            out.putInt(length);
        }
        for (Origin origin : origins) {
            out.putInt(origin.topic).putInt(origin.partition);
            out.putLong(origin.first).putLong(origin.last).putLong(origin.time);
        }
        return out.array();
    }

    /** Where the events of a kind start, and with {@link #KINDS} where the segment ends. */
    long start(int kind) {
        long start = position;
        for (int earlier = 0; earlier < kind; earlier++) {
            start += lengths[earlier];
        }
        return start;
    }
}
