package byline.cli.ingest;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Remembers which blocks each id belongs to. Only the blocks' keys are sure to stay on the heap. */
final class BlockIndex {
    private final List<String> blocks = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    /** An id's blocks are a chain: the id gives the last one added, and the id with a block gives the one before. */
    private final IdTable lastBlock = new IdTable();

    private final IdTable blockBefore = new IdTable();
    private long ids;

    void add(String id, String block) throws IOException {
        int number = numbers.computeIfAbsent(block, added -> blocks.size());
        if (number == blocks.size()) {
            blocks.add(block);
        }
        long last = lastBlock.get(id);
        if (last == IdTable.ABSENT) {
            ids++;
        } else if (last == number || blockBefore.get(link(id, number)) != IdTable.ABSENT) {
            return;
        } else {
            // The first block points to itself, once there is a second.
            if (blockBefore.get(link(id, last)) == IdTable.ABSENT) {
                blockBefore.put(link(id, last), last);
            }
            blockBefore.put(link(id, number), last);
        }
        lastBlock.put(id, number);
    }

    /** In the order in which they were added. */
    List<String> blocksOf(String id) {
        List<String> found = new ArrayList<>();
        for (long number = lastBlock.get(id); number != IdTable.ABSENT; ) {
            found.add(blocks.get((int) number));
            long before = blockBefore.get(link(id, number));
            number = before == number ? IdTable.ABSENT : before;
        }
        Collections.reverse(found);
        return found;
    }

    long ids() {
        return ids;
    }

    private static String link(String id, long block) {
        return block + " " + id;
    }
}
