package byline.topology.history;

import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the committed records of stretches of partitions. It joins no group and commits nothing. One thread uses it. */
public final class HistoryReader implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private volatile boolean stopped;

    public HistoryReader(Cluster cluster) {
        Map<String, Object> settings = cluster.consumerProperties();
        settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        settings.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        settings.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        settings.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 4 << 20);
        settings.putIfAbsent(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        settings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2_000);
        settings.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        settings.putIfAbsent(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.putIfAbsent(ConsumerConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Passes every record of the stretches, each partition's in order, unless {@link #stop} is called. */
    public void read(Collection<Stretch> stretches, Consumer<ConsumerRecord<byte[], byte[]>> records) {
        stopped = false;
        Map<TopicPartition, Stretch> unread = new HashMap<>();
        stretches.stream()
                .filter(stretch -> stretch.length() > 0)
                .forEach(stretch -> unread.put(stretch.partition(), stretch));
        try {
            consumer.assign(List.copyOf(unread.keySet()));
            consumer.resume(unread.keySet());
            unread.values().forEach(stretch -> consumer.seek(stretch.partition(), stretch.start()));
            for (long heardAt = System.nanoTime(); !unread.isEmpty() && !stopped; ) {
                if (poll(unread, records)) {
                    heardAt = System.nanoTime();
                } else if (System.nanoTime() - heardAt > SILENCE_LIMIT.toNanos()) {
                    throw new ClusterException(
                            "cannot read " + unread.keySet().iterator().next() + ": no broker has answered for "
                                    + SILENCE_LIMIT.toMinutes() + " minutes, or a transaction there hangs");
                }
            }
        } catch (OffsetOutOfRangeException e) {
            throw Inputs.lostRecords(e.partitions());
        } catch (KafkaException e) {
            throw ClusterException.translate("read the topics", e);
        }
    }

    /** The first committed record of a stretch. */
    public Optional<ConsumerRecord<byte[], byte[]>> first(Stretch stretch) {
        List<ConsumerRecord<byte[], byte[]>> found = new ArrayList<>();
        read(List.of(stretch), record -> {
            found.add(record);
            stop();
        });
        return found.stream().findFirst();
    }

    /** Ends the present {@link #read} early. Any thread may call it. */
    public void stop() {
        stopped = true;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }

    private boolean poll(Map<TopicPartition, Stretch> unread, Consumer<ConsumerRecord<byte[], byte[]>> records) {
        ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
        for (TopicPartition partition : polled.partitions()) {
            Stretch stretch = unread.get(partition);
            for (ConsumerRecord<byte[], byte[]> record : polled.records(partition)) {
                if (stretch != null && record.offset() < stretch.end() && !stopped) {
                    records.accept(record);
                }
            }
        }
        // The position passes markers and aborted records, which are never returned.
        polled.nextOffsets().forEach((partition, next) -> {
            Stretch stretch = unread.get(partition);
            if (stretch != null && next.offset() >= stretch.end()) {
                unread.remove(partition);
                consumer.pause(List.of(partition));
            }
        });
        return !polled.nextOffsets().isEmpty();
    }
}
