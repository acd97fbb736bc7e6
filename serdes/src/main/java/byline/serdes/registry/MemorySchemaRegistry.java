package byline.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** A registry in memory, for tests. Ids count from 1, equal texts share an id, and nothing checks compatibility. */
public final class MemorySchemaRegistry implements SchemaRegistry {
    private final List<String> texts = new ArrayList<>();
    private final Map<String, List<Integer>> subjects = new TreeMap<>();

    @Override
    public synchronized Optional<RegisteredSchema> schema(SchemaId id) {
        return IntStream.rangeClosed(1, texts.size())
                .filter(number ->
                        id.equals(new SchemaId.Numbered(number)) || id.equals(new SchemaId.Guid(guid(number))))
                .mapToObj(number -> new RegisteredSchema(RegisteredSchema.AVRO, texts.get(number - 1), List.of()))
                .findFirst();
    }

    @Override
    public synchronized int register(String subject, String schema) {
        if (!texts.contains(schema)) {
            texts.add(schema);
        }
        int id = texts.indexOf(schema) + 1;
        if (!versions(subject).contains(id)) {
            subjects.computeIfAbsent(subject, _ -> new ArrayList<>()).add(id);
        }
        return id;
    }

    @Override
    public synchronized OptionalInt lookUp(String subject, String schema) {
        int id = texts.indexOf(schema) + 1;
        return versions(subject).contains(id) ? OptionalInt.of(id) : OptionalInt.empty();
    }

    @Override
    public synchronized boolean hasSubject(String subject) {
        return subjects.containsKey(subject);
    }

    /** The GUID of the schema that has this id. */
    public synchronized UUID guid(int id) {
        return UUID.nameUUIDFromBytes(texts.get(id - 1).getBytes(UTF_8));
    }

    public synchronized List<String> subjects() {
        return List.copyOf(subjects.keySet());
    }

    /** The ids of a subject's versions, oldest first. */
    public synchronized List<Integer> versions(String subject) {
        return List.copyOf(subjects.getOrDefault(subject, List.of()));
    }
}
