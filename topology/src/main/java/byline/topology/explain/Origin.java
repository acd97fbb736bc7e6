package byline.topology.explain;

import java.time.Instant;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Where a record is in its topic. */
public record Origin(String topic, int partition, long offset, Instant time) {
    static Origin of(ConsumerRecord<byte[], byte[]> record) {
        return new Origin(
                record.topic(), record.partition(), record.offset(), Instant.ofEpochMilli(record.timestamp()));
    }

    @Override
    public String toString() {
        return topic + " partition " + partition + " offset " + offset + " at " + time;
    }
}
