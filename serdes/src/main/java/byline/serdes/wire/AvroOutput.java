package byline.serdes.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Avro's binary encoding, written to an array that grows. */
public final class AvroOutput {
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes;
    private int size;

    public AvroOutput(int capacity) {
        bytes = new byte[capacity];
    }

    public int size() {
        return size;
    }

    public void writeLong(long value) {
        reserve(MAX_VARINT_BYTES);
        long zigzag = (value << 1) ^ (value >> 63);
        for (; (zigzag & ~0x7fL) != 0; zigzag >>>= 7) {
            bytes[size++] = (byte) (zigzag | 0x80);
        }
        bytes[size++] = (byte) zigzag;
    }

    public void writeBoolean(boolean value) {
        reserve(1);
        bytes[size++] = (byte) (value ? 1 : 0);
    }

    /** Writes the branch of a union of null and a value. */
    public void writePresent(boolean present) {
        writeLong(present ? 1 : 0);
    }

    public void writeOptionalLong(@Nullable Long value) {
        writePresent(value != null);
        if (value != null) {
            writeLong(value);
        }
    }

    /** Throws rather than let Java put a question mark for half of a surrogate pair. */
    public void writeString(String text) {
        if (!Utf8.isEncodable(text)) {
            throw new SerializationException("text holds half of a surrogate pair: " + Utf8.show(text));
        }
        byte[] utf8 = text.getBytes(UTF_8);
        writeLong(utf8.length);
        writeRaw(utf8, 0, utf8.length);
    }

    public void writeOptionalString(@Nullable String text) {
        writePresent(text != null);
        if (text != null) {
            writeString(text);
        }
    }

    public <T> void writeArray(List<T> items, Consumer<T> writeItem) {
        if (!items.isEmpty()) {
            writeLong(items.size());
            items.forEach(writeItem);
        }
        writeLong(0);
    }

    /** Writes the values alone, without an array's counts. */
    public void writeFloats(float... values) {
        reserve(values.length * Float.BYTES);
        ByteBuffer.wrap(bytes, size, values.length * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .put(values);
        size += values.length * Float.BYTES;
    }

    public void writeRaw(byte[] source, int start, int end) {
        reserve(end - start);
        System.arraycopy(source, start, bytes, size, end - start);
        size += end - start;
    }

    /** Removes and returns all that was written from {@code start} on. */
    public byte[] cut(int start) {
        byte[] tail = Arrays.copyOfRange(bytes, start, size);
        size = start;
        return tail;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, size + more + MAX_VARINT_BYTES * 2));
        }
    }
}
