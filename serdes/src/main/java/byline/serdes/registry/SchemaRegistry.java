package byline.serdes.registry;

import java.util.Optional;
import java.util.OptionalInt;

/** A schema registry. Implementations are thread-safe, and any call may throw {@link RegistryException}. */
public interface SchemaRegistry {
    /** The schema of this id, or empty if the registry does not know it. */
    Optional<RegisteredSchema> schema(SchemaId id);

    /** Adds an Avro schema to a subject, unless it is there already, and returns its id. */
    int register(String subject, String schema);

    /** The id of an Avro schema, if the subject has it. */
    OptionalInt lookUp(String subject, String schema);

    boolean hasSubject(String subject);

    /** The subject of a topic's values under Confluent's default naming. */
    static String subjectOf(String topic) {
        return topic + "-value";
    }
}
