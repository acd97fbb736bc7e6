package byline.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A client for Confluent's Schema Registry and its look-alikes. What it learns, it keeps for ever. It tries an
 * unreachable registry for about two seconds before it throws.
 */
public final class HttpSchemaRegistry implements SchemaRegistry {
    private static final int MAX_UNKNOWN_IDS = 10_000;
    private static final int MAX_REFERENCES = 1_000;

    private final RegistryConnection connection;
    private final long unknownNanos;
    private final Map<SchemaId, RegisteredSchema> schemas = new ConcurrentHashMap<>();
    private final Map<SchemaId, Long> unknownSince = new ConcurrentHashMap<>();
    private final Map<List<String>, Integer> ids = new ConcurrentHashMap<>();
    private final Set<String> subjects = ConcurrentHashMap.newKeySet();

    /**
     * Reads Confluent's client properties and ignores all others. It sends nothing yet.
     *
     * @throws RegistryException if the properties make no sense
     */
    public HttpSchemaRegistry(Map<String, ?> properties) {
        this(properties, Duration.ofSeconds(2), Duration.ofSeconds(1));
    }

    HttpSchemaRegistry(Map<String, ?> properties, Duration patience, Duration unknownFor) {
        connection = new RegistryConnection(new RegistrySettings(properties), patience);
        unknownNanos = unknownFor.toNanos();
    }

    @Override
    public Optional<RegisteredSchema> schema(SchemaId id) {
        RegisteredSchema known = schemas.get(id);
        Long since = unknownSince.get(id);
        if (known != null || (since != null && System.nanoTime() - since < unknownNanos)) {
            return Optional.ofNullable(known);
        }
        String path = (id instanceof SchemaId.Guid ? "/schemas/guids/" : "/schemas/ids/") + id;
        Optional<Object> reply = connection.request(path, null);
        if (reply.isEmpty()) {
            if (unknownSince.size() >= MAX_UNKNOWN_IDS) {
                unknownSince.clear();
            }
            unknownSince.put(id, System.nanoTime());
            return Optional.empty();
        }
        List<String> references = new ArrayList<>();
        String text = textWithReferences(reply.get(), path, new HashSet<>(), references);
        String type =
                ((Map<?, ?>) reply.get()).get("schemaType") instanceof String given ? given : RegisteredSchema.AVRO;
        RegisteredSchema schema = new RegisteredSchema(type, text, List.copyOf(references));
        schemas.put(id, schema);
        return Optional.of(schema);
    }

    @Override
    public int register(String subject, String schema) {
        String path = path(subject) + "/versions";
        return post(path, schema).orElseThrow(() -> connection.unexpected(path));
    }

    @Override
    public OptionalInt lookUp(String subject, String schema) {
        return post(path(subject), schema);
    }

    @Override
    public boolean hasSubject(String subject) {
        if (!subjects.contains(subject)
                && connection.request(path(subject) + "/versions", null).isPresent()) {
            subjects.add(subject);
        }
        return subjects.contains(subject);
    }

    private OptionalInt post(String path, String schema) {
        List<String> question = List.of(path, schema);
        Integer id = ids.get(question);
        if (id == null) {
            Optional<Object> reply = connection.request(path, "{\"schema\":" + JsonTree.quote(schema) + "}");
            if (reply.isEmpty()) {
                return OptionalInt.empty();
            }
            id = member(reply.get(), "id", Integer.class, path);
            ids.put(question, id);
            unknownSince.clear();
        }
        return OptionalInt.of(id);
    }

    /** Returns the reply's schema, having added all that it refers to, directly or not, to {@code references}. */
    private String textWithReferences(Object reply, String path, Set<String> visited, List<String> references) {
        String text = member(reply, "schema", String.class, path);
        if (((Map<?, ?>) reply).get("references") instanceof List<?> direct) {
            for (Object reference : direct) {
                String target = path(member(reference, "subject", String.class, path)) + "/versions/"
                        + member(reference, "version", Integer.class, path);
                if (visited.size() >= MAX_REFERENCES) {
                    throw connection.unexpected(path);
                }
                if (visited.add(target)) {
                    Object referred = connection
                            .request(target + "?deleted=true", null)
                            .orElseThrow(() -> new RegistryException(
                                    "the schema registry lacks " + target + ", to which " + path + " refers", false));
                    references.add(textWithReferences(referred, target, visited, references));
                }
            }
        }
        return text;
    }

    private <T> T member(Object reply, String name, Class<T> type, String path) {
        Object value = reply instanceof Map<?, ?> members ? members.get(name) : null;
        if (value == null || !type.isInstance(value)) {
            throw connection.unexpected(path);
        }
        return type.cast(value);
    }

    private static String path(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }
}
