package byline.cli.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.cli.dev.SharedDev;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestCommandTest {
    private static final Path SAMPLE = Path.of("../sample/events.jsonl");

    private final SharedDev dev = SharedDev.withNewPrefix();

    @Test
    void theGoodLinesReachKafkaAndABadOneMakesTheStatusOne(@TempDir Path folder) throws Exception {
        Path file =
                Files.writeString(folder.resolve("events.jsonl"), Files.readString(SAMPLE) + "{\"type\": \"paper\"}\n");

        Outcome outcome = dev.byline("ingest", file, "--json");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).contains(file + ":39: block is missing\n");
        assertThat(outcome.out())
                .startsWith(
                        "{\"events\":38,\"signatures\":16,\"papers\":16,\"vectors\":0,\"seeds\":6,\"bad_entries\":1,");
        try (Admin admin = dev.cluster().admin()) {
            Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, 12)
                    .boxed()
                    .collect(Collectors.toMap(
                            partition -> new TopicPartition(dev.topics().seedChanges(), partition),
                            partition -> OffsetSpec.latest()));
            assertThat(admin.listOffsets(ends).all().get().values().stream()
                            .mapToLong(end -> end.offset())
                            .sum())
                    .isEqualTo(6);
        }
    }

    @Test
    void recordsThatKafkaRefusesFailTheCommandInOneLine() throws Exception {
        try (Admin admin = dev.cluster().admin()) {
            admin.createTopics(dev.topics().inputs().stream()
                            .map(name -> new NewTopic(name, 1, (short) 1).configs(Map.of("max.message.bytes", "100")))
                            .toList())
                    .all()
                    .get();
        }

        Outcome outcome = dev.byline("ingest", SAMPLE);

        assertThat(outcome.status()).isOne();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err().lines().filter(line -> !line.startsWith("Sent")))
                .singleElement()
                .asString()
                .startsWith("byline: cannot send the rest");
    }

    @Test
    void aMissingFileOrAWrongOptionMakesNoTopic() throws Exception {
        assertThat(dev.byline("ingest", "no-such-file"))
                .isEqualTo(new Outcome(1, "", "byline: no-such-file: no such file or folder\n"));
        assertThat(dev.byline("ingest", SAMPLE, "--seeds-as", "truth").status()).isEqualTo(2);
        try (Admin admin = dev.cluster().admin()) {
            assertThat(admin.listTopics().names().get())
                    .doesNotContain(dev.topics().signatures());
        }
    }
}
