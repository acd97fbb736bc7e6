package byline.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.cli.dev.SharedDev;
import byline.serdes.event.Event;
import byline.serdes.event.EventSerializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Input topics of a test's own, and a producer that picks each record's partition and time. */
final class Upstream implements AutoCloseable {
    static final int PARTITIONS = 2;

    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");

    final SharedDev dev = SharedDev.withNewPrefix();

    private final EventSerializer serializer = new EventSerializer(dev.cluster().registry());
    private final KafkaProducer<byte[], byte[]> producer;
    private final List<Future<RecordMetadata>> sent = new ArrayList<>();

    Upstream() throws Exception {
        try (Admin admin = dev.cluster().admin()) {
            admin.createTopics(dev.topics().inputs().stream()
                            .map(name ->
                                    new NewTopic(name, PARTITIONS, (short) 1).configs(Map.of("retention.ms", "-1")))
                            .toList())
                    .all()
                    .get();
        }
        Map<String, Object> settings = dev.cluster().producerProperties();
        // Batches keep their order even while a new partition has no leader yet.
        settings.put("max.in.flight.requests.per.connection", 1);
        producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        dev.topics().inputs().forEach(producer::partitionsFor);
    }

    static Instant time(long second) {
        return START.plusSeconds(second);
    }

    void send(long second, String block, Event... events) {
        for (Event event : events) {
            send(second, 0, block, event);
        }
    }

    void send(long second, int partition, String block, Event event) {
        String topic = dev.topics().input(event.type());
        sendBytes(topic, second, partition, block, serializer.serialize(topic, event));
    }

    void sendBytes(String topic, long second, int partition, String block, byte @Nullable [] value) {
        sent.add(producer.send(
                new ProducerRecord<>(topic, partition, time(second).toEpochMilli(), block.getBytes(UTF_8), value)));
    }

    /** Removes the first records of the signatures' partition 0, as retention would. */
    void trim(long records) throws Exception {
        settle();
        try (Admin admin = dev.cluster().admin()) {
            var partition = new TopicPartition(dev.topics().signatures(), 0);
            admin.deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(records)))
                    .all()
                    .get();
        }
    }

    /** Runs a command once all that was sent has arrived. */
    Outcome attempt(Object... args) throws Exception {
        settle();
        return dev.byline(args);
    }

    /** Runs a command that must succeed. */
    Outcome byline(Object... args) throws Exception {
        Outcome outcome = attempt(args);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }

    static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    @Override
    public void close() {
        producer.close();
    }

    private void settle() throws Exception {
        producer.flush();
        for (Future<RecordMetadata> record : sent) {
            record.get();
        }
        sent.clear();
    }
}
