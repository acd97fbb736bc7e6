package byline.topology.run;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/**
 * Kafka's own clients, except that an input partition that was never read starts at offset 0. Kafka offers only
 * "earliest", which would pass over removed records in silence, and "none", which would stop at a new partition.
 *
 * @param verifyInputs throws if the partition is new because its topic is
 */
record InputClients(Collection<String> inputs, Runnable verifyInputs) implements KafkaClientSupplier {
    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                try {
                    return super.poll(timeout);
                } catch (NoOffsetForPartitionException e) {
                    startAtZero(this, e.partitions());
                    return ConsumerRecords.empty();
                }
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
}
