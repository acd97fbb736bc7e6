package byline.topology.state;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** Gives all stores of the process one bounded cache, which their memtables count against, and keeps vectors in blob files. */
public final class RocksTuning implements RocksDBConfigSetter {
    /** The Streams property that holds the bound, in bytes. The first store to open decides. */
    public static final String MEMORY_CONFIG = "rocksdb.memory.bytes";

    public static final long DEFAULT_MEMORY = 320L << 20;

    /** Under the size of a vector, and over that of nearly every paper. */
    private static final long MIN_BLOB_BYTES = 2048;

    private record Memory(Cache cache, WriteBufferManager writeBuffers) {}

    private static @Nullable Memory shared;

    /** The bytes of cache and memtables in use. */
    public static synchronized long memoryInUse() {
        return shared == null ? 0 : shared.cache.getUsage();
    }

    @Override
    public void setConfig(String storeName, Options options, Map<String, Object> configs) {
        Memory memory = memory(Long.parseLong(String.valueOf(configs.getOrDefault(MEMORY_CONFIG, DEFAULT_MEMORY))));
        BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
        table.setBlockCache(memory.cache);
        table.setBlockSize(16 << 10);
        table.setCacheIndexAndFilterBlocks(true);
        table.setCacheIndexAndFilterBlocksWithHighPriority(true);
        options.setTableFormatConfig(table);
        options.setWriteBufferManager(memory.writeBuffers);
        // Most events are an entity's first, so most reads miss.
        options.setOptimizeFiltersForHits(false);
        options.setMemtablePrefixBloomSizeRatio(0.02);
        options.setMemtableWholeKeyFiltering(true);
        options.setBottommostCompressionType(CompressionType.LZ4_COMPRESSION);
        // A refresh scans. Without the system's read-ahead, each vector that is not cached would be a trip to the disk.
        options.setAdviseRandomOnOpen(false);
        options.setEnableBlobFiles(true);
        options.setMinBlobSize(MIN_BLOB_BYTES);
        options.setEnableBlobGarbageCollection(true);
    }

    @Override
    public void close(String storeName, Options options) {
        // The cache outlives any one store.
    }

    private static synchronized Memory memory(long bytes) {
        if (shared == null) {
            Cache cache = new LRUCache(bytes, -1, false, 0.2);
            shared = new Memory(cache, new WriteBufferManager(bytes * 3 / 5, cache));
        }
        return shared;
    }
}
