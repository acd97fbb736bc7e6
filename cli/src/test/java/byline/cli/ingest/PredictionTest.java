package byline.cli.ingest;

import static byline.cli.ingest.ForeignDataset.row;
import static byline.cli.ingest.Sent.in;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.serdes.event.SeedEvent;
import byline.sinks.read.Bundle;
import byline.sinks.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictionTest {
    @TempDir
    private Path folder;

    @BeforeEach
    void writeDataset() throws IOException {
        new ForeignDataset(folder.resolve("in/a"))
                .signatures("a", "1", "2", "3", "4", "5", "6")
                .table(Table.CLUSTER_SEEDS, row("1", "0"), row("2", "0"), row("3", "0"), row("4", "y"));
    }

    @Test
    void aClusterKeepsTheIdOfMostOfItsSeedsAndOnlyChangesAreSent() throws IOException {
        assertThat(predict("{'clusters':{'9':[4,1,2,3,'5']},'mode':'exact','other':[1]}"))
                .containsExactly(in("a", SeedEvent.prediction("4", "0")), in("a", SeedEvent.prediction("5", "0")));
        assertThat(predict("{'a_1':[1,2,3],'clusters':[4]}")).isEmpty();
    }

    @Test
    void aReusedNumberJoinsNoStrangersAndTheSmallerPartOfASplitGetsANewId() throws IOException {
        assertThat(predict("{'0':[5],'1':[1],'2':[2,3]}"))
                .containsExactly(
                        in("a", SeedEvent.prediction("5", ClusterIds.derive("a", List.of("5")))),
                        in("a", SeedEvent.prediction("1", ClusterIds.derive("a", List.of("1")))));
    }

    @Test
    void foundersWhoLeaveTheirClusterDoNotDeriveItsIdAgain() {
        String id = ClusterIds.derive("a", List.of("1"));
        ClusterNaming naming = new ClusterNaming(Map.of("1", id, "2", id, "3", id));

        assertThat(naming.name("a", List.of(List.of("1"), List.of("2", "3")))).containsExactly(id + "-2", id);
    }

    @Test
    void idsAreDistinctAndIndependentOfOrderAndASecondRoundKeepsThem() {
        Random random = new Random(1);
        Map<String, String> seeds = new HashMap<>();
        for (int round = 0; round < 300; round++) {
            List<List<String>> clusters = List.copyOf(IntStream.range(0, 7)
                    .mapToObj(Integer::toString)
                    .collect(Collectors.groupingBy(id -> random.nextInt(4)))
                    .values());
            List<String> ids = new ClusterNaming(seeds).name("a", clusters);

            assertThat(ids).doesNotHaveDuplicates();
            assertThat(reversed(new ClusterNaming(seeds).name("a", reversed(clusters))))
                    .isEqualTo(ids);
            IntStream.range(0, ids.size())
                    .forEach(i -> clusters.get(i).forEach(member -> seeds.put(member, ids.get(i))));
            assertThat(new ClusterNaming(seeds).name("a", clusters)).isEqualTo(ids);
        }
    }

    @Test
    void aBundlesBlocksAreNamedApart() throws IOException {
        new ForeignDataset(folder.resolve("in/b")).signatures("b", "7");

        assertThat(predict("{'x':[1,7]}"))
                .containsExactly(in("b", SeedEvent.prediction("7", ClusterIds.derive("b", List.of("7")))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':[5],'b':[6,99]}          | does not have: "99"
            {'a':[5],'b':[5]}             | is in two clusters: "5"
            {'a':{'signature_ids':[5]}}   | never becomes seeds
            {'a':[5],'b':[                | not valid JSON
            [[5]]                         | is not an object
            {}                            | holds no cluster
            """)
    void aFaultyPredictionIsRefusedWhole(String prediction, String words) {
        assertThatThrownBy(() -> read(prediction)).hasMessageContainingAll("answer.json", words, "nothing was sent");
    }

    private List<Sent.Keyed> predict(String prediction) throws IOException {
        return Sent.from(read(prediction), Sent.USUAL).events();
    }

    private Prediction read(String prediction) throws IOException {
        try (Bundle input = Bundle.open(folder.resolve("in").toString(), Map.of())) {
            return Prediction.read(
                    TextFile.open(Files.write(folder.resolve("answer.json"), Sent.json(prediction))), input);
        }
    }

    private static <T> List<T> reversed(List<T> items) {
        List<T> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return reversed;
    }
}
