package byline.topology.block;

import byline.serdes.check.EntityKind;
import byline.sinks.commit.BlockContent;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Embeddings;
import byline.sinks.table.Table;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A block's entities as of one moment. A scan gives those of one kind, deleted ones too, in the order of their ids, and
 * an entity is valid only during the call that passes it. Each kind is scanned at most once.
 */
public interface Snapshot extends BlockContent {
    Embeddings embeddings();

    void scan(EntityKind kind, Consumer<Entity> entities);

    /** Scans paper metadata for whether it is deleted or authored. The entities may have no body. */
    default void scanPaperMarks(Consumer<Entity> entities) {
        scan(EntityKind.METADATA, entities);
    }

    /** Where to scan the vectors beside the other kinds. Only a snapshot that keeps its marks apart may offer one. */
    default @Nullable Executor secondThread() {
        return null;
    }

    @Override
    default void write(Set<Table> wanted, TableSink sink) {
        new BlockTables(this, sink).write(wanted);
    }
}
