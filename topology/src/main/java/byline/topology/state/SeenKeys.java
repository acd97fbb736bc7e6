package byline.topology.state;

import byline.sinks.table.Fnv1a;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * A Bloom filter of the keys that an instance's tasks have stored. A task that began empty need not read a key that is
 * new here, and in a backfill nearly all are. Past about ten million keys it fills up, and every key is read again.
 */
public final class SeenKeys {
    private static final int WORD_BITS = 20;

    private final AtomicLongArray words = new AtomicLongArray(1 << WORD_BITS);

    /** Notes a key, and returns true only if it is certainly the first time. Any thread may call it. */
    boolean add(byte[] key) {
        long hash = Fnv1a.of(key, 0, key.length);
        // FNV leaves a key's last bytes out of its upper bits.
        hash = (hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L;
        long bits = 1L << (hash >>> 20) | 1L << (hash >>> 26) | 1L << (hash >>> 32) | 1L << (hash >>> 38);
        int word = (int) (hash >>> (Long.SIZE - WORD_BITS));
        return (words.getAndAccumulate(word, bits, (held, added) -> held | added) & bits) != bits;
    }
}
