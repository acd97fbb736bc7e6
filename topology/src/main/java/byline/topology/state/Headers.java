package byline.topology.state;

import byline.topology.block.Id;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Block headers by block key. The store's cache turns many writes of one header into one for each commit. */
final class Headers {
    private static final byte PREFIX = 'H';
    private static final Bytes END = Bytes.wrap(new byte[] {PREFIX + 1});

    private final KeyValueStore<Bytes, byte[]> store;

    Headers(KeyValueStore<Bytes, byte[]> store) {
        this.store = store;
    }

    @Nullable
    BlockHeader find(Id block) {
        byte[] bytes = store.get(key(block));
        return bytes == null ? null : BlockHeader.read(bytes);
    }

    BlockHeader get(Id block) {
        BlockHeader header = find(block);
        if (header == null) {
            throw new DamagedStateException("a waiting block has no header");
        }
        return header;
    }

    void put(Id block, BlockHeader header) {
        store.put(key(block), header.write());
    }

    /** The next blocks in order. No key is empty, so the empty id starts from the first. */
    List<Id> after(Id block, int most) {
        List<Id> blocks = new ArrayList<>();
        byte[] key = key(block).get();
        try (KeyValueIterator<Bytes, byte[]> headers =
                store.range(Bytes.wrap(Arrays.copyOf(key, key.length + 1)), END)) {
            while (blocks.size() < most && headers.hasNext()) {
                byte[] next = headers.next().key.get();
                blocks.add(new Id(next, 1, next.length).copy());
            }
        }
        return blocks;
    }

    private static Bytes key(Id block) {
        byte[] key = new byte[1 + block.length()];
        key[0] = PREFIX;
        System.arraycopy(block.bytes(), block.start(), key, 1, block.length());
        return Bytes.wrap(key);
    }
}
