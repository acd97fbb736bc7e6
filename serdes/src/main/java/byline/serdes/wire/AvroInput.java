package byline.serdes.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over Avro bytes that nobody has vouched for. Every length is checked against what is left, and every method
 * takes the field's name for its error.
 */
public final class AvroInput {
    private static final long EXPONENTS = 0x7f8000007f800000L;
    private static final long EXPONENT_ONES = 0x0080000000800000L;
    private static final long SIGNS = 0x8000000080000000L;

    private final byte[] bytes;
    private int position;

    public AvroInput(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public long readLong(String field) throws UndecodableException {
        long zigzag = 0;
        for (int shift = 0; position < bytes.length; shift += 7) {
            byte next = bytes[position++];
            if (shift == 63 && (next & 0xfe) != 0) {
                throw new UndecodableException(field + " holds a number of more than 64 bits", "");
            }
            zigzag |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw cutShort(field);
    }

    public boolean readBoolean(String field) throws UndecodableException {
        byte value = bytes[take(field, 1)];
        if (value != 0 && value != 1) {
            throw new UndecodableException(field + " is not a boolean", Integer.toString(value & 0xff));
        }
        return value == 1;
    }

    /** Reads which of an enum's symbols, or of a union's branches, follows. */
    public int readChoice(String field, int choices) throws UndecodableException {
        long index = readLong(field);
        if (index < 0 || index >= choices) {
            throw new UndecodableException(
                    field + " has a branch or symbol that its schema lacks", Long.toString(index));
        }
        return (int) index;
    }

    /** Reads the branch of a union of null and a value. */
    public boolean present(String field) throws UndecodableException {
        return readChoice(field, 2) == 1;
    }

    public @Nullable Long readOptionalLong(String field) throws UndecodableException {
        return present(field) ? readLong(field) : null;
    }

    /** Passes a length and that many bytes, and returns where they start. */
    public int passBytes(String field) throws UndecodableException {
        long length = readLong(field);
        if (length < 0 || length > bytes.length - position) {
            throw new UndecodableException(
                    field + " claims a length that the record cannot hold", Long.toString(length));
        }
        position += (int) length;
        return position - (int) length;
    }

    /** Passes a string, which must be valid UTF-8, and returns where its text starts. */
    public int passText(String field) throws UndecodableException {
        int start = passBytes(field);
        if (!Utf8.isValid(bytes, start, position)) {
            throw new UndecodableException(field + " is not valid UTF-8", Utf8.show(bytes, start, position));
        }
        return start;
    }

    public String readString(String field) throws UndecodableException {
        int start = passText(field);
        return new String(bytes, start, position - start, UTF_8);
    }

    /** Reads the number of items in an array's next block, each of at least {@code itemBytes}: 0 at its end. */
    public int readItemCount(String field, int itemBytes) throws UndecodableException {
        long count = readLong(field);
        if (count < 0) {
            readLong(field);
            count = -count;
        }
        if (count < 0 || count > Integer.MAX_VALUE || count * itemBytes > bytes.length - position) {
            throw new UndecodableException(
                    field + " claims more items than the record can hold", Long.toUnsignedString(count));
        }
        return (int) count;
    }

    /** Passes an array's or a map's next block whole if it states its size, as Avro does when it skips a value. */
    boolean passSizedBlock(String field) throws UndecodableException {
        int start = position;
        if (readLong(field) >= 0) {
            position = start;
            return false;
        }
        passBytes(field);
        return true;
    }

    /** Passes {@code length} bytes and returns where they start. */
    public int take(String field, int length) throws UndecodableException {
        if (length > bytes.length - position) {
            throw cutShort(field);
        }
        position += length;
        return position - length;
    }

    /** Reads a float array as little-endian bytes, which are the record's own unless it came in several blocks. */
    public ByteBuffer readFloats(String field) throws UndecodableException {
        int length = readItemCount(field, Float.BYTES) * Float.BYTES;
        ByteBuffer floats = ByteBuffer.wrap(bytes, take(field, length), length);
        int more = length == 0 ? 0 : readItemCount(field, Float.BYTES) * Float.BYTES;
        if (more > 0) {
            floats = ByteBuffer.allocate(length + bytes.length - position).put(floats);
            for (; more > 0; more = readItemCount(field, Float.BYTES) * Float.BYTES) {
                floats.put(bytes, take(field, more), more);
            }
            floats.flip();
        }
        return floats.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Whether what {@link #readFloats} gave is free of NaNs and infinities, whose exponents are all ones. */
    public static boolean areFinite(ByteBuffer floats) {
        byte[] array = floats.array();
        int at = floats.arrayOffset() + floats.position();
        int words = floats.remaining() / Long.BYTES;
        long carries = 0;
        for (int i = 0; i < words; i++) {
            carries |= ((long) Utf8.WORDS.get(array, at + i * Long.BYTES) & EXPONENTS) + EXPONENT_ONES;
        }
        return (carries & SIGNS) == 0
                && (floats.remaining() % Long.BYTES == 0
                        || Float.isFinite(floats.getFloat(floats.limit() - Float.BYTES)));
    }

    /** Bytes after a record's last field mean that it was written with another schema than it names. */
    public void requireEnd() throws UndecodableException {
        if (position != bytes.length) {
            throw new UndecodableException(
                    "value goes on after its last field", Utf8.show(bytes, position, bytes.length));
        }
    }

    private static UndecodableException cutShort(String field) {
        return new UndecodableException("value ends within " + field, "");
    }
}
