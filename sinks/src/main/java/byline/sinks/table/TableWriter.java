package byline.sinks.table;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Encodes files of one table, one after another, into its {@link Spool}, holding one record batch at a time. Give each
 * row's values in column order; the last one ends the row. Text is UTF-8 and is not checked here.
 */
public final class TableWriter {
    /** A batch ends at the table's row limit or once its text and vectors reach this size. */
    private static final int MAX_BATCH_BYTES = 8 << 20;

    private final Table table;
    private final boolean indexed;
    private final int maxBatchRows;
    private final ColumnBuffers[] columns;
    private final Spool spool = new Spool();
    private final ArrowFile file;
    private final BatchIndex index = new BatchIndex();
    private int column;
    private int batchRows;
    private int batchBytes;
    private int largestBatch;
    private long rows;

    public TableWriter(Table table, int dimension) {
        this.table = table;
        this.indexed = table.isIndexed();
        this.maxBatchRows = table.maxBatchRows();
        this.columns =
                table.columns().stream().map(c -> new ColumnBuffers(c.type())).toArray(ColumnBuffers[]::new);
        this.file = new ArrowFile(table.schema(dimension), spool);
    }

    public Table table() {
        return table;
    }

    /** Holds the file after {@link #end}. */
    public Spool spool() {
        return spool;
    }

    public long rows() {
        return rows;
    }

    /** Starts a new file, forgetting any that was left unfinished. */
    public void begin(Supplier<Path> spillFile) {
        spool.begin(spillFile);
        index.clear();
        clearBatch();
        column = 0;
        largestBatch = 0;
        rows = 0;
        file.begin();
    }

    public void text(byte[] bytes, int start, int length) {
        if (column == 0 && indexed) {
            index.add(Fnv1a.of(bytes, start, length), file.batches());
        }
        columns[column].addText(bytes, start, length);
        next(length);
    }

    public void text(byte[] bytes) {
        text(bytes, 0, bytes.length);
    }

    public void text(@Nullable String text) {
        if (text == null) {
            missing();
        } else {
            text(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    public void int64(long value) {
        columns[column].addLong(value);
        next(Long.BYTES);
    }

    public void bool(boolean value) {
        columns[column].addBoolean(value);
        next(1);
    }

    /** Adds a vector from its little-endian float32 values. */
    public void vector(byte[] bytes, int start, int length) {
        columns[column].addVector(bytes, start, length);
        next(length);
    }

    /** Adds one text to the current list, which {@link #endList} ends. */
    public void item(byte[] bytes, int start, int length) {
        columns[column].items().addText(bytes, start, length);
        batchBytes += length + Integer.BYTES;
    }

    public void endList() {
        columns[column].endList();
        next(0);
    }

    /** Adds a null. */
    public void missing() {
        columns[column].addNull();
        next(0);
    }

    public Layout end() {
        if (column != 0) {
            throw new IllegalStateException("The last row of " + table.key() + " is incomplete");
        }
        writeBatch();
        file.end();
        return new Layout(rows, file.batches(), largestBatch);
    }

    /** Writes the index of the finished file. Call it before the file is taken from the spool. */
    public void writeIndex(BatchIndex.Format format, ByteSink out) {
        long fingerprint = format == BatchIndex.Format.S2ABI002 ? spool.fingerprint() : 0;
        index.write(format, table.lookupKey(), spool.size(), fingerprint, out);
    }

    private void next(int bytes) {
        batchBytes += bytes;
        if (++column == columns.length) {
            column = 0;
            rows++;
            if (++batchRows == maxBatchRows || batchBytes >= MAX_BATCH_BYTES) {
                writeBatch();
            }
        }
    }

    private void writeBatch() {
        if (batchRows > 0) {
            file.writeBatch(batchRows, columns);
            largestBatch = Math.max(largestBatch, batchRows);
            clearBatch();
        }
    }

    private void clearBatch() {
        for (ColumnBuffers buffers : columns) {
            buffers.clear();
        }
        batchRows = 0;
        batchBytes = 0;
    }
}
