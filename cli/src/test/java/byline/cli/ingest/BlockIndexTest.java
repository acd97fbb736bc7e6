package byline.cli.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockIndexTest {
    @Test
    void itKeepsEachIdsBlocksOnceAndInOrder() throws IOException {
        Random random = new Random(1);
        BlockIndex index = new BlockIndex();
        Map<String, Set<String>> model = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            String id = random.nextInt(3) + " " + random.nextInt(2_000);
            String block = "b" + random.nextInt(8);
            index.add(id, block);
            model.computeIfAbsent(id, first -> new LinkedHashSet<>()).add(block);
        }

        model.forEach((id, blocks) -> assertThat(index.blocksOf(id)).isEqualTo(List.copyOf(blocks)));
        assertThat(index.ids()).isEqualTo(model.size());
        assertThat(index.blocksOf("stranger")).isEmpty();
    }

    @Test
    void aTableThatOutgrowsTheHeapKeepsItsEntries() throws IOException {
        IdTable table = new IdTable();
        for (int i = 0; i < 900_000; i++) {
            table.put(Integer.toString(i), i);
        }

        assertThat(IntStream.range(0, 900_000).filter(i -> i % 7 == 0 && table.get(Integer.toString(i)) != i))
                .isEmpty();
    }
}
