package byline.topology.state;

import byline.serdes.check.EntityKind;
import byline.topology.block.Id;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.kafka.common.utils.Bytes;

/**
 * Names an entity in the repartition topic and in the store: the block's length (2), the block, a section (1), the id.
 * A section is one kind's range, or that of the paper marks, so a table is one scan.
 */
public record EntityKey(byte[] bytes) {
    private static final EntityKind[] KINDS = EntityKind.values();

    /** The section of paper metadata without its body, which lets a refresh resolve references and read no paper. */
    static final int PAPER_MARKS = 0;

    static final int SECTIONS = KINDS.length + 1;

    public static EntityKey of(byte[] block, EntityKind kind, Id id) {
        return of(block, section(kind), id);
    }

    static EntityKey of(byte[] block, int section, Id id) {
        return new EntityKey(ByteBuffer.allocate(idStart(block.length) + id.length())
                .putShort((short) block.length)
                .put(block)
                .put((byte) section)
                .put(id.bytes(), id.start(), id.length())
                .array());
    }

    static int section(EntityKind kind) {
        return kind.ordinal() + 1;
    }

    /** Sorts before every key of the section and after every key of the one before, since no id is empty. */
    static Bytes sectionStart(byte[] block, int section) {
        return of(block, section, Id.of(new byte[0])).inStore();
    }

    public byte[] block() {
        return Arrays.copyOfRange(bytes, Short.BYTES, Short.BYTES + blockLength());
    }

    EntityKind kind() {
        return KINDS[bytes[idStart(blockLength()) - 1] - 1];
    }

    Id id() {
        return new Id(bytes, idStart(blockLength()), bytes.length);
    }

    Bytes inStore() {
        return Bytes.wrap(bytes);
    }

    private int blockLength() {
        return (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    }

    private static int idStart(int blockLength) {
        return Short.BYTES + blockLength + 1;
    }
}
