package byline.topology.block;

import byline.sinks.commit.TableSink;
import byline.sinks.table.Table;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The ids in recent large signature tables, so that a seed change need not scan its block. They are kept by the table's
 * digest, so none can be stale, and all of an instance's writers share them.
 */
public final class KnownSignatures {
    private static final long MEMORY_LIMIT = 48 << 20;
    /** A smaller block is scanned in a few milliseconds. */
    private static final long SMALLEST = 16 << 10;

    private final Map<String, IdSet> byDigest = new LinkedHashMap<>(16, 0.75f, true);
    private long memory;

    /** Does what {@link Snapshot#write} does, from the known ids if only the seed tables are wanted. */
    public void write(Snapshot snapshot, Set<Table> wanted, TableSink sink) {
        IdSet known = wanted.isEmpty() ? find(sink.digest(Table.SIGNATURES)) : null;
        if (known != null) {
            new SeedTables(snapshot, known).settle().write(sink);
        } else {
            IdSet published = new BlockTables(snapshot, sink).write(wanted);
            keep(sink.digest(Table.SIGNATURES), published);
        }
    }

    private synchronized @Nullable IdSet find(String tableDigest) {
        return byDigest.get(tableDigest);
    }

    private synchronized void keep(String tableDigest, IdSet ids) {
        if (ids.memoryBytes() >= SMALLEST && byDigest.putIfAbsent(tableDigest, ids) == null) {
            memory += ids.memoryBytes();
            for (Iterator<IdSet> leastUsed = byDigest.values().iterator(); memory > MEMORY_LIMIT; leastUsed.remove()) {
                memory -= leastUsed.next().memoryBytes();
            }
        }
    }
}
