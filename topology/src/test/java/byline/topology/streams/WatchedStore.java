package byline.topology.streams;

import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.internals.WrappedStateStore;

/** The topology's own store, started from saved content, with its reads counted and, on request, its scans cut short. */
final class WatchedStore extends WrappedStateStore<KeyValueStore<Bytes, byte[]>, Bytes, byte[]>
        implements KeyValueStore<Bytes, byte[]> {
    int openIterators;
    long bytesRead;
    int gets;
    /** How many deleted keys the scans have passed over. RocksDB steps through each until it compacts. */
    long deletedKeysPassed;
    /** Scans end silently after this many entries, as they do at a read error. */
    int longestScan = Integer.MAX_VALUE;

    private final Map<Bytes, byte[]> restored;
    private final NavigableSet<Bytes> deleted = new TreeSet<>();

    WatchedStore(KeyValueStore<Bytes, byte[]> store, Map<Bytes, byte[]> restored) {
        super(store);
        this.restored = restored;
    }

    Map<Bytes, byte[]> content() {
        Map<Bytes, byte[]> content = new TreeMap<>();
        try (KeyValueIterator<Bytes, byte[]> all = wrapped().all()) {
            all.forEachRemaining(entry -> content.put(entry.key, entry.value.clone()));
        }
        return content;
    }

    @Override
    @SuppressWarnings("unchecked") // Every layer of the store holds bytes.
    public void init(StateStoreContext context, StateStore root) {
        super.init(context, root);
        StateStore innermost = wrapped();
        while (innermost instanceof WrappedStateStore<?, ?, ?> layer) {
            innermost = layer.wrapped();
        }
        restored.forEach(((KeyValueStore<Bytes, byte[]>) innermost)::put);
    }

    @Override
    public void put(Bytes key, byte[] value) {
        if (value == null) {
            deleted.add(key);
        } else {
            deleted.remove(key);
        }
        wrapped().put(key, value);
    }

    @Override
    public byte[] putIfAbsent(Bytes key, byte[] value) {
        return counted(wrapped().putIfAbsent(key, value));
    }

    @Override
    public void putAll(List<KeyValue<Bytes, byte[]>> entries) {
        entries.forEach(entry -> put(entry.key, entry.value));
    }

    @Override
    public byte[] delete(Bytes key) {
        deleted.add(key);
        return counted(wrapped().delete(key));
    }

    @Override
    public byte[] get(Bytes key) {
        gets++;
        return counted(wrapped().get(key));
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> range(Bytes from, Bytes to) {
        return new Scan(wrapped().range(from, to), from, to);
    }

    @Override
    public KeyValueIterator<Bytes, byte[]> all() {
        return new Scan(wrapped().all(), Bytes.wrap(new byte[0]), Bytes.wrap(new byte[] {-1, -1}));
    }

    @Override
    public long approximateNumEntries() {
        return wrapped().approximateNumEntries();
    }

    private byte[] counted(byte[] value) {
        bytesRead += value == null ? 0 : value.length;
        return value;
    }

    private final class Scan implements KeyValueIterator<Bytes, byte[]> {
        private final KeyValueIterator<Bytes, byte[]> entries;
        private final Bytes end;
        private Bytes reached;
        private int given;
        private boolean closed;

        Scan(KeyValueIterator<Bytes, byte[]> entries, Bytes start, Bytes end) {
            this.entries = entries;
            this.reached = start;
            this.end = end;
            openIterators++;
        }

        @Override
        public boolean hasNext() {
            boolean more = given < longestScan && entries.hasNext();
            if (!more) {
                passTo(end);
            }
            return more;
        }

        @Override
        public KeyValue<Bytes, byte[]> next() {
            KeyValue<Bytes, byte[]> entry = entries.next();
            passTo(entry.key);
            counted(entry.value);
            given++;
            return entry;
        }

        @Override
        public Bytes peekNextKey() {
            return entries.peekNextKey();
        }

        @Override
        public void close() {
            openIterators -= closed ? 0 : 1;
            closed = true;
            entries.close();
        }

        private void passTo(Bytes key) {
            deletedKeysPassed += deleted.subSet(reached, key).size();
            reached = key;
        }
    }
}
