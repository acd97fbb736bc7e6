package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.sinks.table.Sha256;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * A map from ids to numbers that moves to temporary files as it grows, so that a join of huge files fits a small heap.
 * It keeps 128 bits of each id's SHA-256 and not the id.
 */
final class IdTable {
    static final long ABSENT = -1;

    private static final int SHARD_BITS = 6;
    private static final int SLOT_LONGS = 3;
    private static final int FIRST_SLOTS = 8;
    private static final int MAX_SLOTS_ON_HEAP = 1 << 14;

    private final MessageDigest sha256 = Sha256.start();
    private final LongBuffer[] shards = new LongBuffer[1 << SHARD_BITS];
    private final int[] sizes = new int[shards.length];

    IdTable() {
        Arrays.setAll(shards, shard -> LongBuffer.allocate(FIRST_SLOTS * SLOT_LONGS));
    }

    long get(String id) {
        ByteBuffer hash = hash(id);
        LongBuffer shard = shards[shardOf(hash)];
        return shard.get(find(shard, hash.getLong(0), hash.getLong(8)) + 2) - 1;
    }

    /** Stores a number that is not negative, and returns the one that it replaces, or {@link #ABSENT}. */
    long put(String id, long value) throws IOException {
        ByteBuffer hash = hash(id);
        int shard = shardOf(hash);
        if (sizes[shard] >= slots(shards[shard]) / 4 * 3) {
            shards[shard] = doubled(shards[shard]);
        }
        long previous = store(shards[shard], hash.getLong(0), hash.getLong(8), value + 1) - 1;
        sizes[shard] += previous == ABSENT ? 1 : 0;
        return previous;
    }

    private ByteBuffer hash(String id) {
        return ByteBuffer.wrap(sha256.digest(id.getBytes(UTF_8)));
    }

    private static int shardOf(ByteBuffer hash) {
        return hash.getInt(16) >>> (Integer.SIZE - SHARD_BITS);
    }

    private static int slots(LongBuffer shard) {
        return shard.capacity() / SLOT_LONGS;
    }

    /** A slot holds the hash and the value plus one, so that zero means free. */
    private static int find(LongBuffer shard, long high, long low) {
        int mask = slots(shard) - 1;
        for (int slot = (int) low & mask; ; slot = (slot + 1) & mask) {
            int at = slot * SLOT_LONGS;
            if (shard.get(at + 2) == 0 || (shard.get(at) == high && shard.get(at + 1) == low)) {
                return at;
            }
        }
    }

    private static long store(LongBuffer shard, long high, long low, long stored) {
        int at = find(shard, high, low);
        long previous = shard.get(at + 2);
        shard.put(at, high).put(at + 1, low).put(at + 2, stored);
        return previous;
    }

    private static LongBuffer doubled(LongBuffer shard) throws IOException {
        int longs = 2 * shard.capacity();
        LongBuffer larger = 2 * slots(shard) <= MAX_SLOTS_ON_HEAP ? LongBuffer.allocate(longs) : mapped(longs);
        for (int at = 0; at < shard.capacity(); at += SLOT_LONGS) {
            if (shard.get(at + 2) != 0) {
                store(larger, shard.get(at), shard.get(at + 1), shard.get(at + 2));
            }
        }
        return larger;
    }

    private static LongBuffer mapped(int longs) throws IOException {
        try (FileChannel file = temporaryFile()) {
            return file.map(FileChannel.MapMode.READ_WRITE, 0, (long) longs * Long.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        }
    }

    /** A file without a name, which the system frees however the process ends. */
    static FileChannel temporaryFile() throws IOException {
        return FileChannel.open(
                Files.createTempFile("byline-ingest", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
