package byline.topology.replay;

import byline.serdes.EventType;
import byline.serdes.check.BadRecordException;
import byline.serdes.check.CheckedEvent;
import byline.serdes.check.EventChecker;
import byline.topology.block.Id;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Checks the records of one reader, and passes the valid events of the wanted blocks to its runs. */
record Sorter(
        List<String> inputs,
        Set<Id> blocks,
        EventChecker checker,
        RunWriter runs,
        Activity activity,
        BiConsumer<ConsumerRecord<byte[], byte[]>, BadRecordException> refused) {
    private static final EventType[] TYPES = EventType.values();

    void accept(ConsumerRecord<byte[], byte[]> record) {
        if (!blocks.isEmpty() && (record.key() == null || !blocks.contains(Id.of(record.key())))) {
            return;
        }
        try {
            EventType type = TYPES[inputs.indexOf(record.topic())];
            CheckedEvent event = checker.check(type, record.topic(), record.key(), record.value(), record.headers());
            runs.add(event, record.timestamp(), record.partition(), record.offset());
            activity.add(Count.EVENTS, 1);
        } catch (BadRecordException e) {
            activity.rejected(e.reason());
            refused.accept(record, e);
        }
    }
}
