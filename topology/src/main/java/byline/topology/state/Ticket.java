package byline.topology.state;

import byline.topology.block.Id;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.common.utils.Bytes;

/**
 * A block's place in a lane. Tickets sort by when they are due and then by sequence, so the longest wait is served first.
 *
 * @param since when the oldest change that it stands for was applied
 */
public record Ticket(Lane lane, long due, long sequence, long since, Id block) {
    private static final byte PREFIX = 'Q';
    private static final int KEY_BYTES = 2 + 2 * Long.BYTES;

    static Bytes key(Lane lane, long due, long sequence) {
        return Bytes.wrap(ByteBuffer.allocate(KEY_BYTES)
                .put(PREFIX)
                .put((byte) lane.ordinal())
                .putLong(due)
                .putLong(sequence)
                .array());
    }

    static Ticket read(Lane lane, Bytes key, byte[] value) {
        ByteBuffer fields = ByteBuffer.wrap(key.get()).position(2);
        Id block = Id.of(Arrays.copyOfRange(value, Long.BYTES, value.length));
        return new Ticket(
                lane, fields.getLong(), fields.getLong(), ByteBuffer.wrap(value).getLong(), block);
    }

    Bytes key() {
        return key(lane, due, sequence);
    }

    byte[] value() {
        return ByteBuffer.allocate(Long.BYTES + block.length())
                .putLong(since)
                .put(block.bytes())
                .array();
    }
}
