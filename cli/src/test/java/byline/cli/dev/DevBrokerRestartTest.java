package byline.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevBrokerRestartTest {
    private static final TopicPartition PARTITION = new TopicPartition("busy", 0);

    /** Only some stops meet a transaction at the wrong moment, so there are many. */
    private static final int STOPS = 15;

    private static final int PRODUCERS = 16;

    @TempDir
    Path folder;

    @Test
    void stopsAmidCommitsLeaveNoTransactionOpen() throws Exception {
        try (DevBroker broker = DevBroker.start(folder, 0, Map.of());
                Admin admin = admin(broker)) {
            admin.createTopics(List.of(new NewTopic(PARTITION.topic(), 1, (short) 1)))
                    .all()
                    .get();
        }
        for (int stop = 0; stop < STOPS; stop++) {
            stopAmidCommits();
        }
        try (DevBroker broker = DevBroker.start(folder, 0, Map.of());
                Admin admin = admin(broker)) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(admin.describeProducers(List.of(PARTITION))
                                    .partitionResult(PARTITION)
                                    .get()
                                    .activeProducers())
                            .isNotEmpty()
                            .filteredOn(producer ->
                                    producer.currentTransactionStartOffset().isPresent())
                            .isEmpty());
        }
    }

    private void stopAmidCommits() throws IOException {
        List<KafkaProducer<String, String>> producers = new ArrayList<>();
        AtomicInteger commits = new AtomicInteger();
        try (DevBroker broker = DevBroker.start(folder, 0, Map.of())) {
            while (producers.size() < PRODUCERS) {
                var producer = new KafkaProducer<>(
                        Map.of(
                                "bootstrap.servers",
                                broker.bootstrapServers(),
                                "transactional.id",
                                UUID.randomUUID().toString(),
                                "transaction.timeout.ms",
                                3_000,
                                "linger.ms",
                                0),
                        new StringSerializer(),
                        new StringSerializer());
                producers.add(producer);
                Thread.ofPlatform().daemon().start(() -> commitUntilClosed(producer, commits));
            }
            await().atMost(Duration.ofMinutes(1)).until(() -> commits.get() > 10 * PRODUCERS);
        } finally {
            producers.forEach(producer -> producer.close(Duration.ZERO));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The commit waits for the record.
    private static void commitUntilClosed(KafkaProducer<String, String> producer, AtomicInteger commits) {
        try {
            producer.initTransactions();
            while (true) {
                producer.beginTransaction();
                producer.send(new ProducerRecord<>(PARTITION.topic(), "event"));
                producer.commitTransaction();
                commits.incrementAndGet();
            }
        } catch (KafkaException | IllegalStateException _) {
            // The broker has stopped, or the producer is closed.
        }
    }

    private static Admin admin(DevBroker broker) {
        return Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
    }
}
