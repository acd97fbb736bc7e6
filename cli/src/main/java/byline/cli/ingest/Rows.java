package byline.cli.ingest;

import byline.sinks.read.ColumnView;
import byline.sinks.read.TableReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the cells of an Arrow table's current batch by their column's name. */
final class Rows {
    /** Takes one row, by its place in the batch. */
    interface Reader {
        void read(int row) throws BadEntryException, IOException;
    }

    private final TableReader table;

    Rows(TableReader table) {
        this.table = table;
    }

    /** Reads every row, and reports the bad ones by file and row. */
    void forEach(Outbox outbox, Reader reader) throws IOException {
        while (table.next()) {
            for (int row = 0; row < table.rows(); row++) {
                try {
                    reader.read(row);
                } catch (BadEntryException e) {
                    outbox.reject(
                            table.fault(row, String.valueOf(e.getMessage())).toString());
                }
            }
        }
    }

    @Nullable
    String text(String column, int row) {
        return table.column(column).text(row);
    }

    String id(String column, int row) throws BadEntryException {
        return Values.required(column, text(column, row));
    }

    @Nullable
    Long whole(String column, int row) {
        ColumnView cells = table.column(column);
        return cells.isNull(row) ? null : cells.int64(row);
    }

    @Nullable
    Boolean truth(String column, int row) {
        ColumnView cells = table.column(column);
        return cells.isNull(row) ? null : cells.bool(row);
    }

    /** A null list is an empty one. */
    List<String> texts(String column, int row) throws BadEntryException {
        ColumnView lists = table.column(column);
        List<String> texts = new ArrayList<>();
        if (!lists.isNull(row)) {
            for (int item = lists.firstItem(row); item < lists.endItem(row); item++) {
                texts.add(Values.required("an item of " + column, lists.items().text(item)));
            }
        }
        return texts;
    }

    float[] vector(String column, int row) throws BadEntryException {
        ColumnView vectors = table.column(column);
        if (vectors.isNull(row) || vectors.hasNullItem(row)) {
            throw new BadEntryException(column + " is null or holds a null");
        }
        float[] values = new float[table.dimension()];
        ByteBuffer.wrap(vectors.bytes(), vectors.start(row), vectors.length(row))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(values);
        return values;
    }
}
