package byline.serdes.event;

import byline.serdes.EventType;
import byline.serdes.registry.SchemaRegistry;
import byline.serdes.wire.RecordOpener;
import byline.serdes.wire.UndecodableException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole events, in either wire form and from any writer schema that resolves to ours. It does not check their
 * values: {@code EventChecker} does. Bytes that do not decode throw {@link SerializationException}.
 */
public final class EventDeserializer implements Deserializer<Event> {
    private final EventType type;
    private final RecordOpener opener;

    public EventDeserializer(SchemaRegistry registry, EventType type) {
        this.type = type;
        opener = new RecordOpener(registry, type.shipped());
    }

    @Override
    public @Nullable Event deserialize(String topic, byte @Nullable [] value) {
        return deserialize(topic, null, value);
    }

    @Override
    public synchronized @Nullable Event deserialize(String topic, @Nullable Headers headers, byte @Nullable [] value) {
        try {
            return value == null ? null : EventEncoding.read(type, opener.open(topic, value, headers));
        } catch (UndecodableException e) {
            throw new SerializationException(e.getMessage(), e);
        }
    }
}
