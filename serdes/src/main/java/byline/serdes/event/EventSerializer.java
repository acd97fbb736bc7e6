package byline.serdes.event;

import byline.serdes.EventType;
import byline.serdes.registry.HttpSchemaRegistry;
import byline.serdes.registry.RegistryException;
import byline.serdes.registry.SchemaRegistry;
import byline.serdes.wire.AvroOutput;
import byline.serdes.wire.Envelope;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * Writes events in Confluent's wire format, under the subject {@code <topic>-value}. It is thread-safe. It does not
 * check an event's values: {@code EventChecker} does.
 *
 * <p>Name it as a producer's {@code value.serializer} and it reads {@code schema.registry.url}, the credentials and
 * {@code auto.register.schemas} from the producer's properties.
 */
public final class EventSerializer implements Serializer<Event> {
    private static final String AUTO_REGISTER = "auto.register.schemas";

    private final Map<EventType, Map<String, Integer>> ids = new ConcurrentHashMap<>();
    private @Nullable SchemaRegistry registry;
    private boolean autoRegister = true;

    /** For Kafka, which calls {@link #configure} next. */
    public EventSerializer() {}

    public EventSerializer(SchemaRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void configure(Map<String, ?> properties, boolean isKey) {
        if (registry == null) {
            registry = new HttpSchemaRegistry(properties);
        }
        Object given = properties.get(AUTO_REGISTER);
        autoRegister = given == null || (Boolean) ConfigDef.parseType(AUTO_REGISTER, given, ConfigDef.Type.BOOLEAN);
    }

    @Override
    public byte[] serialize(String topic, @Nullable Event event) {
        if (event == null) {
            throw new SerializationException("Byline takes no null values: send an event whose deleted is true");
        }
        AvroOutput out =
                new AvroOutput(event instanceof PaperEvent paper ? 512 + paper.embedding().length * Float.BYTES : 256);
        Envelope.writePrefix(schemaId(topic, event.type()), out);
        EventEncoding.write(event, out);
        return out.cut(0);
    }

    /**
     * The id that this type's events carry on a topic. Call it ahead of time to learn early of a registry's refusal.
     *
     * @throws RegistryException if the schema can be neither registered nor found
     */
    public int schemaId(String topic, EventType type) {
        Map<String, Integer> byTopic = ids.get(type);
        Integer id = byTopic == null ? null : byTopic.get(topic);
        return id != null
                ? id
                : ids.computeIfAbsent(type, first -> new ConcurrentHashMap<>())
                        .computeIfAbsent(topic, first -> ask(topic, type));
    }

    private int ask(String topic, EventType type) {
        SchemaRegistry asked = Objects.requireNonNull(registry, "the serializer was not configured");
        String subject = SchemaRegistry.subjectOf(topic);
        String schema = type.shipped().text();
        if (autoRegister) {
            return asked.register(subject, schema);
        }
        return asked.lookUp(subject, schema)
                .orElseThrow(() -> new RegistryException(
                        AUTO_REGISTER + " is false, and the schema registry's subject " + subject + " lacks Byline's "
                                + type.recordName() + ".avsc: register it there",
                        false));
    }
}
