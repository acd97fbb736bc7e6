package byline.cli.ingest;

import static byline.cli.console.Counts.count;

import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A producer for bulk loads that keeps each block's order and stops at the first record that Kafka does not take. */
final class Delivery implements AutoCloseable {
    private static final Map<String, Object> DEFAULTS = Map.of(
            ProducerConfig.BATCH_SIZE_CONFIG,
            512 << 10,
            ProducerConfig.BUFFER_MEMORY_CONFIG,
            64L << 20,
            ProducerConfig.LINGER_MS_CONFIG,
            200,
            ProducerConfig.SEND_BUFFER_CONFIG,
            -1,
            ProducerConfig.METRIC_REPORTER_CLASSES_CONFIG,
            "",
            ProducerConfig.ENABLE_METRICS_PUSH_CONFIG,
            false);

    private final Producer<byte[], byte[]> producer;
    private final Callback callback = this::completed;
    private final AtomicLong acknowledged = new AtomicLong();
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

    Delivery(Cluster cluster) {
        Map<String, Object> properties = cluster.producerProperties();
        DEFAULTS.forEach(properties::putIfAbsent);
        properties.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    void send(ProducerRecord<byte[], byte[]> record) {
        throwIfFailed();
        try {
            producer.send(record, callback);
        } catch (KafkaException e) {
            failure.compareAndSet(null, e);
            throwIfFailed();
        }
    }

    /** Returns once Kafka has acknowledged every record. */
    void finish() {
        producer.flush();
        throwIfFailed();
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(failure.get() == null ? 30 : 0));
    }

    private void completed(RecordMetadata metadata, @Nullable Exception problem) {
        if (problem == null) {
            acknowledged.incrementAndGet();
        } else {
            failure.compareAndSet(null, problem);
        }
    }

    private void throwIfFailed() {
        Exception problem = failure.get();
        if (problem != null) {
            throw ClusterException.translate("send the rest after " + count(acknowledged.get(), "event"), problem);
        }
    }
}
