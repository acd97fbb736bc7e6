package byline.sinks.read;

import byline.sinks.table.BatchIndex;
import byline.sinks.table.Column;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/**
 * Reads an Arrow IPC file one record batch at a time, with Arrow Java's metadata classes. Every length and offset is
 * checked before it is used, which Arrow's own file reader does not do. Nulls and ids are the caller's to judge.
 */
public final class TableReader {
    private static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);
    private static final int TRAILER = Integer.BYTES + MAGIC.length;
    private static final int LARGEST_METADATA = 16 << 20;
    private static final int CONTINUATION = -1;

    private final Table table;
    private final OpenFile file;
    private final Footer footer;
    private final int batches;
    private final FileSchema schema;
    private final ColumnView[] columns;
    private final List<ColumnView> undeclared = new ArrayList<>();
    private byte[] body = new byte[0];
    private long batchesEnd;
    private int batch = -1;
    private int rows;
    private long firstRow;
    private int largestBatch;

    /** Reads the footer, and throws unless the file has the table's columns. */
    public TableReader(Table table, OpenFile file) {
        this.table = table;
        this.file = file;
        try {
            this.footer = Footer.getRootAsFooter(footerOf(file));
            this.batches = footer.recordBatchesLength();
            this.schema = new FileSchema(table, footer.schema(), file);
        } catch (BundleException e) {
            throw e;
        } catch (RuntimeException _) {
            throw file.fault("is damaged: its footer cannot be read");
        }
        if (batches < 0) {
            throw file.fault("is damaged: its footer cannot be read");
        }
        List<Column> declared = table.columns();
        this.columns = new ColumnView[declared.size()];
        for (int i = 0; i < columns.length; i++) {
            Column column = declared.get(i);
            columns[i] = new ColumnView(this, column, schema.place(column.name()), schema.dimension());
        }
    }

    private static ByteBuffer footerOf(OpenFile file) {
        long size = file.size();
        if (size < MAGIC.length || !Arrays.equals(file.read(0, MAGIC.length), MAGIC)) {
            boolean stream =
                    size >= Integer.BYTES && littleEndian(file.read(0, 4)).getInt() == CONTINUATION;
            throw file.fault(stream ? "is an Arrow stream, not an Arrow IPC file" : "is not an Arrow IPC file");
        }
        if (size < 8 + TRAILER || !Arrays.equals(file.read(size - MAGIC.length, MAGIC.length), MAGIC)) {
            throw file.fault("is cut short: it has no Arrow footer");
        }
        int length = littleEndian(file.read(size - TRAILER, Integer.BYTES)).getInt();
        if (length <= 0 || length > Math.min(size - TRAILER - 8, LARGEST_METADATA)) {
            throw file.fault("is damaged: its footer claims " + length + " bytes");
        }
        return littleEndian(file.read(size - TRAILER - length, length));
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public Table table() {
        return table;
    }

    public OpenFile file() {
        return file;
    }

    /** The length of this file's vectors, or 0. */
    public int dimension() {
        return table.isEmbedding() ? schema.dimension() : 0;
    }

    /** Whether the file has a column of this name, declared or not. */
    public boolean has(String column) {
        return schema.place(column) != null;
    }

    /** A declared column, by its place in {@link Table#columns}. The view follows the reader from batch to batch. */
    public ColumnView column(int index) {
        return columns[index];
    }

    public ColumnView column(String name) {
        for (ColumnView column : columns) {
            if (column.column().name().equals(name)) {
                return column;
            }
        }
        throw new IllegalArgumentException(table.key() + " declares no column " + name);
    }

    /** An undeclared float64 column, of which only the nulls can be read. Ask before the first batch. */
    public Optional<ColumnView> float64(String name) {
        FileSchema.Place place = schema.place(name);
        if (place == null || !place.type().equals("float64")) {
            return Optional.empty();
        }
        ColumnView view = new ColumnView(this, new Column(name, Column.Type.INT64, false), place, 0);
        undeclared.add(view);
        return Optional.of(view);
    }

    /** Moves to the next record batch, or returns false after the last. */
    public boolean next() {
        return next(true);
    }

    /** Passes over the rest of the file, reading only the batches' headers, and returns the file's layout. */
    public Layout skim() {
        boolean more = true;
        while (more) {
            more = next(false);
        }
        return layout();
    }

    private boolean next(boolean withBody) {
        firstRow += rows;
        rows = 0;
        if (batch + 1 == batches) {
            return false;
        }
        batch++;
        try {
            load(footer.recordBatches(batch), withBody);
        } catch (BundleException e) {
            throw e;
        } catch (RuntimeException _) {
            throw damaged("its metadata cannot be read");
        }
        largestBatch = Math.max(largestBatch, rows);
        return true;
    }

    /** Reads the rest of the file, and passes on each row's place in its batch. */
    public void forEachRow(IntConsumer action) {
        while (next()) {
            for (int row = 0; row < rows; row++) {
                action.accept(row);
            }
        }
    }

    /** The number of rows in this batch. */
    public int rows() {
        return rows;
    }

    /** The layout of what has been read, and so of the whole file after the last batch. */
    public Layout layout() {
        return new Layout(firstRow + rows, batch + 1, largestBatch);
    }

    /** A fault in one row of this batch. */
    public Fault fault(int row, String problem) {
        return new Fault(file.location(), firstRow + row, problem);
    }

    /** Adds a row of this batch to a file of the same table. */
    public void copyRow(int row, TableWriter writer) {
        for (ColumnView column : columns) {
            column.copy(row, writer);
        }
    }

    /** Adds the lookup keys of this batch to an index. */
    public void addKeysTo(BatchIndex index) {
        long hash = 0;
        for (int row = 0; row < rows; row++) {
            hash = columns[0].repeats(row) ? hash : columns[0].hash(row);
            index.add(hash, batch);
        }
    }

    BundleException damaged(String how) {
        return file.fault("is damaged in record batch " + batch + ": " + how);
    }

    private void load(Block block, boolean withBody) {
        long start = block.offset();
        int metadataLength = block.metaDataLength();
        long bodyLength = block.bodyLength();
        if (start < batchesEnd
                || start > file.size()
                || metadataLength < 8
                || metadataLength > LARGEST_METADATA
                || bodyLength < 0
                || bodyLength > file.size() - start - metadataLength) {
            throw damaged("it lies outside the file, or over another batch");
        }
        batchesEnd = start + metadataLength + bodyLength;
        RecordBatch header = header(littleEndian(file.read(start, metadataLength)));
        if (header.compression() != null) {
            throw file.fault("is compressed, which S2AND's Rust reader cannot open; write it without compression");
        }
        if (header.nodesLength() != schema.nodes() || header.buffersLength() != schema.buffers()) {
            throw damaged("it does not fit the file's schema");
        }
        if (header.length() < 0 || header.length() > bodyLength / Integer.BYTES) {
            throw damaged("it claims " + header.length() + " rows");
        }
        if (withBody) {
            readBody(start + metadataLength, bodyLength);
            for (ColumnView column : columns) {
                column.load(header, body, (int) bodyLength);
            }
            for (ColumnView column : undeclared) {
                column.load(header, body, (int) bodyLength);
            }
        }
        rows = (int) header.length();
    }

    private RecordBatch header(ByteBuffer metadata) {
        if (metadata.getInt() == CONTINUATION) {
            metadata.position(2 * Integer.BYTES);
        }
        Message message = Message.getRootAsMessage(metadata);
        if (message.headerType() != MessageHeader.RecordBatch) {
            throw damaged("it is no record batch");
        }
        return (RecordBatch) message.header(new RecordBatch());
    }

    private void readBody(long start, long length) {
        if (length > body.length) {
            long most = Math.min(Runtime.getRuntime().maxMemory() / 4, Integer.MAX_VALUE - 8);
            if (length > most) {
                throw file.fault("record batch " + batch + " has " + (length >> 20) + " MiB, and a batch may take a"
                        + " quarter of Java's heap; write smaller batches, or give Java more, as in JAVA_OPTS=-Xmx8g");
            }
            body = new byte[(int) Math.min(most, batches == 1 ? length : length + length / 8)];
        }
        file.read(start, body, 0, (int) length);
    }
}
