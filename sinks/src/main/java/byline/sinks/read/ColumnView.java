package byline.sinks.read;

import byline.sinks.table.Column;
import byline.sinks.table.Fnv1a;
import byline.sinks.table.TableWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.MalformedInputException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * One column of a reader's current batch. Text, which is valid UTF-8, and vectors, which are little-endian float32, are
 * {@link #length} bytes from {@link #start} in {@link #bytes}. A column that the file leaves out is all null.
 */
public final class ColumnView {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long EXPONENTS = 0x7f8000007f800000L;
    private static final long EXPONENT_ONES = 0x0080000000800000L;
    private static final long SIGNS = 0x8000000080000000L;
    private static final int NO_BITMAP = -1;

    private final TableReader reader;
    private final Column column;
    private final FileSchema.@Nullable Place place;
    private final int dimension;
    private final @Nullable ColumnView items;
    private byte[] body = new byte[0];
    private int bodyLength;
    private int count;
    private int validity = NO_BITMAP;
    private int itemValidity = NO_BITMAP;
    /** Offsets and integers are copied out in bulk: plain arrays are fast before the JIT has warmed up. */
    private int[] offsets = {0};

    private long[] integers = {};
    private int values;

    ColumnView(TableReader reader, Column column, FileSchema.@Nullable Place place, int dimension) {
        this.reader = reader;
        this.column = column;
        this.place = place;
        this.dimension = column.type() == Column.Type.VECTOR ? dimension : 0;
        this.items = column.type() == Column.Type.TEXT_LIST
                ? new ColumnView(reader, new Column(column.name(), Column.Type.TEXT, true), place, 0)
                : null;
    }

    public Column column() {
        return column;
    }

    /** False if no row of this batch is null. */
    public boolean mayHaveNulls() {
        return validity != NO_BITMAP || place == null;
    }

    public boolean isNull(int row) {
        return place == null || (validity != NO_BITMAP && !bit(validity, row));
    }

    /** The batch's bytes, which the next batch overwrites. */
    public byte[] bytes() {
        return body;
    }

    public int start(int row) {
        return values + (dimension > 0 ? row * dimension * Float.BYTES : offsets[row]);
    }

    public int length(int row) {
        return dimension > 0 ? dimension * Float.BYTES : offsets[row + 1] - offsets[row];
    }

    public @Nullable String text(int row) {
        return isNull(row) ? null : new String(body, start(row), length(row), StandardCharsets.UTF_8);
    }

    /** A text's hash, as batch indexes have it. */
    long hash(int row) {
        return Fnv1a.of(body, start(row), length(row));
    }

    /** Whether a text equals that of the row before it in this batch. */
    public boolean repeats(int row) {
        return row > 0 && Arrays.equals(body, start(row - 1), start(row), body, start(row), start(row + 1));
    }

    public long int64(int row) {
        return integers[row];
    }

    public boolean bool(int row) {
        return bit(values, row);
    }

    /** The texts of all lists. A row's are those from {@link #firstItem} up to {@link #endItem}. */
    public ColumnView items() {
        return Objects.requireNonNull(items);
    }

    public int firstItem(int row) {
        return offsets[row];
    }

    public int endItem(int row) {
        return offsets[row + 1];
    }

    /** Whether a list or a vector has a null inside it. */
    public boolean hasNullItem(int row) {
        int bitmap = items == null ? itemValidity : items.validity;
        if (bitmap == NO_BITMAP) {
            return false;
        }
        int end = items == null ? (row + 1) * dimension : endItem(row);
        for (int item = items == null ? row * dimension : firstItem(row); item < end; item++) {
            if (!bit(bitmap, item)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a vector is free of NaN and infinity: adding one to an exponent of all ones carries into the sign. */
    public boolean isFinite(int row) {
        int at = start(row);
        long carries = 0;
        for (int pair = 0; pair < dimension / 2; pair++) {
            carries |= ((long) LONGS.get(body, at + pair * Long.BYTES) & EXPONENTS) + EXPONENT_ONES;
        }
        return (carries & SIGNS) == 0
                && (dimension % 2 == 0 || Float.isFinite(from(at).getFloat((dimension - 1) * Float.BYTES)));
    }

    /** Gives a row's value to a writer. */
    public void copy(int row, TableWriter writer) {
        if (isNull(row) ? column.required() : hasNullItem(row)) {
            throw new BundleException(reader.fault(row, column.name() + (isNull(row) ? " is null" : " holds a null")));
        }
        if (isNull(row)) {
            writer.missing();
            return;
        }
        switch (column.type()) {
            case TEXT -> writer.text(body, start(row), length(row));
            case INT64 -> writer.int64(int64(row));
            case BOOLEAN -> writer.bool(bool(row));
            case VECTOR -> writer.vector(body, start(row), length(row));
            case TEXT_LIST -> {
                for (int item = firstItem(row); item < endItem(row); item++) {
                    writer.item(body, items().start(item), items().length(item));
                }
                writer.endList();
            }
        }
    }

    private ByteBuffer from(int start) {
        return ByteBuffer.wrap(body, start, bodyLength - start).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    private boolean bit(int bitmap, int index) {
        return (body[bitmap + (index >>> 3)] >> (index & 7) & 1) != 0;
    }

    void load(RecordBatch batch, byte[] body, int bodyLength) {
        if (place != null) {
            require(batch.nodes(place.node()).length() == batch.length());
            load(batch, place.node(), place.buffer(), body, bodyLength);
            checkUtf8();
        }
    }

    private void load(RecordBatch batch, int node, int buffer, byte[] body, int bodyLength) {
        this.body = body;
        this.bodyLength = bodyLength;
        count = count(batch.nodes(node));
        validity = bitmap(batch.nodes(node), batch.buffers(buffer));
        switch (column.type()) {
            case INT64 -> loadIntegers(batch.buffers(buffer + 1));
            case BOOLEAN -> values = locate(batch.buffers(buffer + 1), (count + 7L) / 8);
            case TEXT -> values = locate(batch.buffers(buffer + 2), loadOffsets(batch.buffers(buffer + 1)));
            case TEXT_LIST -> {
                items().load(batch, node + 1, buffer + 2, body, bodyLength);
                require(loadOffsets(batch.buffers(buffer + 1)) <= items().count);
            }
            case VECTOR -> {
                require(count(batch.nodes(node + 1)) >= (long) count * dimension);
                itemValidity = bitmap(batch.nodes(node + 1), batch.buffers(buffer + 1));
                values = locate(batch.buffers(buffer + 2), (long) count * dimension * Float.BYTES);
            }
        }
    }

    private int count(FieldNode node) {
        require(node.length() >= 0 && node.length() <= bodyLength);
        require(node.nullCount() >= 0 && node.nullCount() <= node.length());
        return (int) node.length();
    }

    private int bitmap(FieldNode node, Buffer buffer) {
        return node.nullCount() == 0 ? NO_BITMAP : locate(buffer, (node.length() + 7) / 8);
    }

    private int locate(Buffer buffer, long needed) {
        require(buffer.offset() >= 0 && buffer.length() >= needed && buffer.length() <= bodyLength - buffer.offset());
        return (int) buffer.offset();
    }

    private void loadIntegers(Buffer buffer) {
        int start = locate(buffer, (long) count * Long.BYTES);
        integers = integers.length >= count ? integers : new long[count];
        from(start).asLongBuffer().get(integers, 0, count);
    }

    /** Returns the last offset, once they are known never to fall. */
    private int loadOffsets(Buffer buffer) {
        if (count == 0) {
            return 0;
        }
        int start = locate(buffer, (count + 1L) * Integer.BYTES);
        offsets = offsets.length > count ? offsets : new int[count + 1];
        from(start).asIntBuffer().get(offsets, 0, count + 1);
        int last = 0;
        int signs = 0;
        for (int i = 0; i <= count; i++) {
            int offset = offsets[i];
            signs |= offset | (offset - last);
            last = offset;
        }
        require(signs >= 0);
        return last;
    }

    private void checkUtf8() {
        ColumnView texts = items == null ? this : items;
        int bad = texts.column.type() == Column.Type.TEXT ? texts.firstMalformed() : -1;
        if (bad >= 0) {
            int row = items == null ? bad : 0;
            while (items != null && row < count - 1 && endItem(row) <= bad) {
                row++;
            }
            throw new BundleException(reader.fault(row, column.name() + " is not valid UTF-8"));
        }
    }

    /** Skips ASCII eight bytes at a time, and hands each text that has anything else to Arrow's validator. */
    private int firstMalformed() {
        int end = count == 0 ? 0 : start(count);
        int row = 0;
        for (int at = count == 0 ? 0 : start(0); (at = skipAscii(at, end)) < end; at = start(row + 1)) {
            while (start(row + 1) <= at) {
                row++;
            }
            try {
                Text.validateUTF8(body, start(row), length(row));
                if (endsInsideACharacter(start(row), start(row + 1))) {
                    return row;
                }
            } catch (MalformedInputException _) {
                return row;
            }
        }
        return -1;
    }

    /** Arrow's validator lets a text stop before its last character is complete. */
    private boolean endsInsideACharacter(int start, int end) {
        int lead = end - 1;
        while (lead > start && (body[lead] & 0xc0) == 0x80) {
            lead--;
        }
        return Integer.numberOfLeadingZeros(~body[lead] << 24) > end - lead;
    }

    private int skipAscii(int from, int end) {
        int at = from;
        while (at <= end - Long.BYTES && ((long) LONGS.get(body, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < end && body[at] >= 0) {
            at++;
        }
        return at;
    }

    private void require(boolean holds) {
        if (!holds) {
            throw reader.damaged("the buffers of " + column.name() + " do not fit together");
        }
    }
}
