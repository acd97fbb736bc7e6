package byline.topology.state;

import byline.serdes.check.EntityKind;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.Embeddings;
import byline.sinks.table.Table;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import byline.topology.block.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * A block as iterators that the stream thread, the only writer, opened all at once, so that they agree. Another thread
 * then reads them. Closing from any thread cancels that reader.
 */
public final class StoreSnapshot implements Snapshot, AutoCloseable {
    private final Id block;
    private final BlockHeader header;
    private final Coverage coverage;
    private final Embeddings embeddings;
    private final ScanAids aids;
    private final Map<Integer, Section> sections = new HashMap<>();
    private volatile boolean closed;

    StoreSnapshot(
            KeyValueStore<Bytes, byte[]> store, Id block, BlockHeader header, Embeddings embeddings, ScanAids aids) {
        this.aids = aids;
        this.block = block;
        this.header = header;
        this.coverage = header.coverage();
        this.embeddings = embeddings;
        try {
            for (int section = 0; section < EntityKey.SECTIONS; section++) {
                if (header.keys[section] > 0) {
                    Bytes from = EntityKey.sectionStart(block.bytes(), section);
                    sections.put(
                            section,
                            new Section(store.range(from, EntityKey.sectionStart(block.bytes(), section + 1))));
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public String block() {
        return block.toString();
    }

    @Override
    public Coverage coverage() {
        return coverage;
    }

    @Override
    public Embeddings embeddings() {
        return embeddings;
    }

    @Override
    public Set<Table> changedSince(Coverage earlier) {
        return header.changedSince(earlier);
    }

    @Override
    public void scan(EntityKind kind, Consumer<Entity> entities) {
        scanSection(EntityKey.section(kind), entities);
    }

    @Override
    public void scanPaperMarks(Consumer<Entity> entities) {
        scanSection(EntityKey.PAPER_MARKS, entities);
    }

    @Override
    public @Nullable Executor secondThread() {
        return aids.secondThread();
    }

    @Override
    public void giveWay() {
        aids.giveWay().run();
    }

    @Override
    public void write(Set<Table> wanted, TableSink sink) {
        aids.known().write(this, wanted, sink);
        checkOpen();
    }

    /** Throws if the snapshot was closed, so that its reader abandons the attempt. */
    public void checkOpen() {
        if (closed) {
            throw new CancellationException("the task was closed");
        }
    }

    @Override
    public void close() {
        closed = true;
        sections.values().forEach(Section::close);
    }

    private void scanSection(int section, Consumer<Entity> entities) {
        checkOpen();
        Section entries = sections.get(section);
        if (entries == null) {
            return;
        }
        int found = 0;
        for (KeyValue<Bytes, byte[]> entry = entries.next(); entry != null; entry = entries.next()) {
            entities.accept(Entity.stored(new EntityKey(entry.key.get()).id(), entry.value));
            found++;
            giveWay();
        }
        if (found != header.keys[section]) {
            throw new DamagedStateException("a scan gave " + found + " of " + header.keys[section] + " entities");
        }
    }

    /** An iterator that is never closed in the middle of a step, which would crash RocksDB. */
    private final class Section {
        private @Nullable KeyValueIterator<Bytes, byte[]> iterator;

        Section(KeyValueIterator<Bytes, byte[]> iterator) {
            this.iterator = iterator;
        }

        synchronized @Nullable KeyValue<Bytes, byte[]> next() {
            checkOpen();
            return iterator != null && iterator.hasNext() ? iterator.next() : null;
        }

        synchronized void close() {
            if (iterator != null) {
                iterator.close();
                iterator = null;
            }
        }
    }
}
