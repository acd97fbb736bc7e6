package byline.topology.state;

import byline.topology.block.Totals;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueStore;

/** One task's own record: where it publishes, and the counts that its scans are checked against. */
final class Ledger {
    /** The version of the headers' and the ledger's format, and of the keys in both stores. */
    static final byte FORMAT = 1;

    private static final Bytes KEY = Bytes.wrap(new byte[] {'L'});

    /** Names the output that every block is published to or queued for. */
    String output = "";

    long blocks;
    /** The next number for a queue entry. */
    long sequence;
    /** No refresh is queued for later than this. */
    long latestDue;

    final long[] queued = new long[Lane.values().length];
    Totals totals = Totals.NONE;

    private final KeyValueStore<Bytes, byte[]> store;

    Ledger(KeyValueStore<Bytes, byte[]> store) {
        this.store = store;
        byte[] bytes = store.get(KEY);
        if (bytes != null) {
            ByteBuffer in = inKnownFormat(bytes);
            blocks = in.getLong();
            sequence = in.getLong();
            latestDue = in.getLong();
            Arrays.setAll(queued, lane -> in.getLong());
            totals = Totals.read(in);
            output = new String(bytes, in.position(), in.remaining(), StandardCharsets.UTF_8);
        }
    }

    static ByteBuffer inKnownFormat(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        if (in.get() != FORMAT) {
            throw new IllegalStateException("the state has format " + bytes[0] + ", which needs a newer Byline");
        }
        return in;
    }

    void save() {
        byte[] name = output.getBytes(StandardCharsets.UTF_8);
        ByteBuffer out = ByteBuffer.allocate(1 + (3 + queued.length) * Long.BYTES + Totals.MAX_BYTES + name.length);
        out.put(FORMAT).putLong(blocks).putLong(sequence).putLong(latestDue);
        for (long count : queued) {
            out.putLong(count);
        }
        totals.write(out);
        store.put(KEY, Arrays.copyOf(out.put(name).array(), out.position()));
    }
}
