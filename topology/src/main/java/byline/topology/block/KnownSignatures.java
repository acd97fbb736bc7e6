package byline.topology.block;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ids in recent large signature tables, so that a seed change need not scan its block. They are kept by the table's
 * digest, so none can be stale, and the whole process shares them.
 */
final class KnownSignatures {
    private static final long MEMORY_LIMIT = 48 << 20;
    /** A smaller block is scanned in a few milliseconds. */
    private static final long SMALLEST = 16 << 10;

    private static final Map<String, IdSet> BY_DIGEST = new LinkedHashMap<>(16, 0.75f, true);
    private static long memory;

    private KnownSignatures() {}

    static synchronized @Nullable IdSet find(String tableDigest) {
        return BY_DIGEST.get(tableDigest);
    }

    static synchronized void keep(String tableDigest, IdSet ids) {
        if (ids.memoryBytes() >= SMALLEST && BY_DIGEST.putIfAbsent(tableDigest, ids) == null) {
            memory += ids.memoryBytes();
            for (Iterator<IdSet> leastUsed = BY_DIGEST.values().iterator(); memory > MEMORY_LIMIT; leastUsed.remove()) {
                memory -= leastUsed.next().memoryBytes();
            }
        }
    }
}
