package byline.topology.streams;

import byline.serdes.EventType;
import byline.serdes.check.BadRecordException;
import byline.serdes.check.CheckedEvent;
import byline.serdes.check.EventChecker;
import byline.topology.block.Entity;
import byline.topology.state.EntityKey;
import byline.topology.streams.RoutedKey.Route;
import java.util.List;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Turns each input record into an entity that carries its origin, or into a dead letter. */
final class CheckProcessor extends ContextualProcessor<byte[], byte[], RoutedKey, byte[]> {
    private static final EventType[] TYPES = EventType.values();

    private final Health health;
    private final List<String> inputs;
    private final EventChecker checker;

    CheckProcessor(Wiring wiring) {
        this.health = wiring.health();
        this.inputs = wiring.settings().topics().inputs();
        this.checker = new EventChecker(wiring.registry(), wiring.settings().acceptedVectors());
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        RecordMetadata origin = context().recordMetadata().orElseThrow();
        EventType type = TYPES[inputs.indexOf(origin.topic())];
        // What goes on has the present time: a broker may refuse a producer's own, and retention would count from it.
        long now = context().currentSystemTimeMs();
        try {
            CheckedEvent event = checker.check(type, origin.topic(), record.key(), record.value(), record.headers());
            Entity entity = Entity.of(event, record.timestamp(), origin.partition(), origin.offset());
            EntityKey key = EntityKey.of(event.block(), event.kind(), entity.id());
            context().forward(new Record<>(new RoutedKey(Route.EVENTS, key.bytes()), entity.bytes(), now));
        } catch (BadRecordException e) {
            health.activity().rejected(e.reason());
            context().forward(DeadLetter.of(record, origin, e, now));
        }
    }
}
