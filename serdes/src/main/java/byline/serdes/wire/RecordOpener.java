package byline.serdes.wire;

import byline.serdes.ShippedSchema;
import byline.serdes.registry.RegisteredSchema;
import byline.serdes.registry.RegistryException;
import byline.serdes.registry.SchemaId;
import byline.serdes.registry.SchemaRegistry;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Opens the records of one shipped schema, whichever schema wrote them, and tells a bad record from a wrong registry.
 * It is not thread-safe.
 */
public final class RecordOpener {
    /** The topics whose schemas each registry has proved to hold. All threads share what one has learnt. */
    private static final Map<SchemaRegistry, Set<String>> SERVED = Collections.synchronizedMap(new WeakHashMap<>());

    private final SchemaRegistry registry;
    private final ShippedSchema reader;
    private final Set<String> servedTopics;
    private final Map<SchemaId, WriterSchema> writers = new HashMap<>();

    public RecordOpener(SchemaRegistry registry, ShippedSchema reader) {
        this.registry = registry;
        this.reader = reader;
        servedTopics = SERVED.computeIfAbsent(registry, _ -> ConcurrentHashMap.newKeySet());
    }

    /**
     * Returns a cursor at the first field of the record in the shipped schema's encoding. If that is the writer's
     * encoding too, the cursor is on {@code value} itself and nothing has been checked yet.
     *
     * @throws RegistryException if the registry is down, refuses us, or is not the one that the producers use
     */
    public AvroInput open(String topic, byte[] value, @Nullable Headers headers) throws UndecodableException {
        Envelope envelope = Envelope.of(value, headers);
        WriterSchema writer = writer(topic, envelope.schemaId());
        try {
            AvroInput record = writer.resolve(new AvroInput(value, envelope.start()));
            markServed(topic);
            return record;
        } catch (UndecodableException e) {
            if (writer.isNamedAsReader()) {
                markServed(topic);
            }
            requireServed(topic, "has another kind of schema than " + reader.name() + " for id " + envelope.schemaId());
            throw e;
        }
    }

    private WriterSchema writer(String topic, SchemaId id) throws UndecodableException {
        WriterSchema writer = writers.get(id);
        if (writer == null) {
            Optional<RegisteredSchema> registered = registry.schema(id);
            if (registered.isEmpty()) {
                requireServed(topic, "does not know schema id " + id);
                throw new UndecodableException("schema id is unknown to the registry", id.toString());
            }
            writer = WriterSchema.of(registered.get(), reader);
            writers.put(id, writer);
        }
        return writer;
    }

    private void markServed(String topic) {
        if (!servedTopics.contains(topic)) {
            servedTopics.add(topic);
        }
    }

    private void requireServed(String topic, String finding) {
        String subject = SchemaRegistry.subjectOf(topic);
        if (!servedTopics.contains(topic) && !registry.hasSubject(subject)) {
            throw new RegistryException(
                    "the schema registry " + finding + ", found in " + topic + ", and has no subject " + subject
                            + ": name the registry that the topic's producers use or, if this is it, register that subject",
                    false);
        }
    }
}
