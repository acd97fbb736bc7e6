package byline.topology.state;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;

/**
 * The keys that an instance's tasks have stored. A task that began empty need not read a key that is new here, and in
 * a backfill nearly all are. Far past its capacity the filter fills up, and every key is read again.
 */
public final class SeenKeys {
    private static final int CAPACITY = 10_000_000;

    private final BloomFilter<byte[]> filter = BloomFilter.create(Funnels.byteArrayFunnel(), CAPACITY, 0.2);

    /** Notes a key, and returns true only if this is certainly the first time. Any thread may call it. */
    boolean add(byte[] key) {
        return filter.put(key);
    }
}
