package byline.sinks.commit;

import byline.sinks.table.Spool;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.util.EnumMap;
import java.util.Map;

/** One thread's buffers and schemas, reused from block to block. */
final class Encoders {
    private final Map<Table, TableWriter> writers = new EnumMap<>(Table.class);
    private final Spool index = new Spool();
    private final Spool vectorIndex = new Spool();
    private final int dimension;

    Encoders(int dimension) {
        this.dimension = dimension;
    }

    TableWriter writer(Table table) {
        return writers.computeIfAbsent(table, key -> new TableWriter(key, dimension));
    }

    /** The vectors may be written by a thread of their own. */
    Spool index(Table table) {
        return table.isEmbedding() ? vectorIndex : index;
    }

    /** Drops whatever a failed attempt left half written. */
    void discard() {
        writers.values().forEach(writer -> writer.spool().close());
        index.close();
        vectorIndex.close();
    }
}
