package byline.sinks.table;

import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.jspecify.annotations.Nullable;

/**
 * One column of the record batch in progress, in Arrow's memory layout. Plain arrays serve here because most tables
 * have a handful of rows, and resetting and unloading Arrow's vectors costs several times more than filling them.
 */
final class ColumnBuffers {
    private static final ByteBuilder ALL_VALID = new ByteBuilder();
    private static final byte SET = (byte) 0xff;

    private final Column.Type type;
    private final ByteBuilder validity = new ByteBuilder();
    private final ByteBuilder offsets = new ByteBuilder();
    private final ByteBuilder values = new ByteBuilder();
    private final @Nullable ColumnBuffers items;
    private int count;
    private int nulls;

    ColumnBuffers(Column.Type type) {
        this.type = type;
        this.items = type == Column.Type.TEXT_LIST ? new ColumnBuffers(Column.Type.TEXT) : null;
        clear();
    }

    void clear() {
        count = 0;
        nulls = 0;
        validity.clear();
        values.clear();
        offsets.clear();
        offsets.addInt(0);
        if (items != null) {
            items.clear();
        }
    }

    ColumnBuffers items() {
        return Objects.requireNonNull(items);
    }

    void addText(byte[] bytes, int start, int length) {
        values.add(bytes, start, length);
        offsets.addInt(values.size());
        count++;
    }

    void addVector(byte[] bytes, int start, int length) {
        values.add(bytes, start, length);
        count++;
    }

    void addLong(long value) {
        values.addLong(value);
        count++;
    }

    void addBoolean(boolean value) {
        values.extendBitmap(count + 1, (byte) 0);
        if (value) {
            values.flipBit(count);
        }
        count++;
    }

    void endList() {
        offsets.addInt(items().count);
        count++;
    }

    void addNull() {
        validity.extendBitmap(count + 1, SET);
        validity.flipBit(count);
        nulls++;
        switch (type) {
            case TEXT -> addText(values.array(), 0, 0);
            case TEXT_LIST -> endList();
            case INT64 -> addLong(0);
            case BOOLEAN -> addBoolean(false);
            case VECTOR -> throw new IllegalStateException("A missing vector is a missing row, never a null");
        }
    }

    /** Adds this column's nodes and buffers in the order of a record batch's body. */
    void unload(List<ArrowFieldNode> nodes, List<ByteBuilder> buffers) {
        nodes.add(new ArrowFieldNode(count, nulls));
        if (nulls > 0) {
            validity.extendBitmap(count, SET);
        }
        buffers.add(validity);
        switch (type) {
            case TEXT -> {
                buffers.add(offsets);
                buffers.add(values);
            }
            case TEXT_LIST -> {
                buffers.add(offsets);
                items().unload(nodes, buffers);
            }
            case INT64, BOOLEAN -> buffers.add(values);
            case VECTOR -> {
                nodes.add(new ArrowFieldNode(values.size() / Float.BYTES, 0));
                buffers.add(ALL_VALID);
                buffers.add(values);
            }
        }
    }
}
