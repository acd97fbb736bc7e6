package byline.topology.run;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/**
 * Kafka's own clients, except that an input partition that was never read starts at offset 0. Kafka offers only
 * "earliest", which would pass over removed records in silence, and "none", which would stop at a new partition.
 * Nor does a consumer carry on, at its old offsets, in a topic that was deleted and made again.
 *
 * @param verifyInputs throws if an input topic is not the one that it was
 */
record InputClients(Collection<String> inputs, Runnable verifyInputs) implements KafkaClientSupplier {
    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        MetadataUpdates metadata = new MetadataUpdates();
        return new KafkaConsumer<>(config, metadata, new ByteArrayDeserializer()) {
            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                try {
                    ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
                    // Fetches name a topic by its id, so a namesake's records can only follow new metadata.
                    if (!records.isEmpty() && metadata.updated.getAndSet(false)) {
                        verifyInputs.run();
                    }
                    return records;
                } catch (NoOffsetForPartitionException e) {
                    startAtZero(this, e.partitions());
                    return ConsumerRecords.empty();
                }
            }

            // Streams stays in the group after a failure, which would idle its tasks for a whole session.
            @Override
            public void close(CloseOptions options) {
                super.close(options.withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.DEFAULT));
            }
        };
    }

    @Override
    public Admin getAdmin(Map<String, Object> config) {
        return Admin.create(config);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
        return getRestoreConsumer(config);
    }

    private void startAtZero(Consumer<byte[], byte[]> consumer, Collection<TopicPartition> unread) {
        List<TopicPartition> others = unread.stream()
                .filter(partition -> !inputs.contains(partition.topic()))
                .toList();
        if (others.size() < unread.size()) {
            verifyInputs.run();
            unread.stream()
                    .filter(partition -> inputs.contains(partition.topic()))
                    .forEach(partition -> consumer.seek(partition, 0));
        }
        if (!others.isEmpty()) {
            throw new NoOffsetForPartitionException(others);
        }
    }

    /** A consumer tells its deserializers of each update of its metadata. */
    private static final class MetadataUpdates extends ByteArrayDeserializer implements ClusterResourceListener {
        final AtomicBoolean updated = new AtomicBoolean();

        @Override
        public void onUpdate(ClusterResource cluster) {
            updated.set(true);
        }
    }
}
