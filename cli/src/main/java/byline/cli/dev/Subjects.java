package byline.cli.dev;

import static byline.cli.dev.JsonFile.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The development registry's content: a list of subject versions, each in the form of Confluent's answer. Equal schemas
 * share an id across subjects. Compatibility is not checked. Not thread-safe.
 */
final class Subjects {
    private final JsonFile file;
    private final List<JsonNode> versions = new ArrayList<>();

    Subjects(JsonFile file) throws IOException {
        this.file = file;
        file.read().path("versions").forEach(versions::add);
    }

    List<String> names() {
        return versions.stream()
                .map(version -> version.path("subject").asText())
                .distinct()
                .sorted()
                .toList();
    }

    List<Integer> versionNumbers(String subject) {
        return versionsOf(subject).stream()
                .map(version -> version.path("version").asInt())
                .toList();
    }

    JsonNode version(String subject, String number) {
        List<JsonNode> known = versionsOf(subject);
        if (number.equals("latest") || number.equals("-1")) {
            return known.getLast();
        }
        return having(known, "version", number)
                .findFirst()
                .orElseThrow(() -> new RegistryError(RegistryError.NO_VERSION, "Version " + number + " not found."));
    }

    /** {@code field} is {@code id} or {@code guid}. */
    JsonNode schema(String field, String value) {
        ObjectNode found = having(versions, field, value)
                .findFirst()
                .orElseThrow(() -> new RegistryError(RegistryError.NO_SCHEMA, "Schema " + value + " not found."))
                .deepCopy();
        return found.remove(List.of("subject", "version"));
    }

    JsonNode lookUp(String subject, JsonNode request) {
        return having(versionsOf(subject), "guid", guid(request))
                .findFirst()
                .orElseThrow(() -> new RegistryError(RegistryError.NO_SCHEMA, "Schema not found."));
    }

    JsonNode register(String subject, JsonNode request) throws IOException {
        String guid = guid(request);
        List<JsonNode> earlier = having(versions, "subject", subject).toList();
        Optional<JsonNode> registered = having(earlier, "guid", guid).findFirst();
        if (registered.isPresent()) {
            return registered.get();
        }
        ObjectNode version = JSON.createObjectNode()
                .put("subject", subject)
                .put("version", earlier.size() + 1)
                .put("id", idFor(guid))
                .put("guid", guid)
                .put("schema", request.path("schema").asText());
        if (!request.path("references").isEmpty()) {
            version.set("references", request.path("references"));
        }
        ObjectNode content = JSON.createObjectNode();
        content.putArray("versions").addAll(versions).add(version);
        file.write(content);
        versions.add(version);
        return version;
    }

    private int idFor(String guid) {
        return having(versions, "guid", guid)
                .mapToInt(Subjects::id)
                .findFirst()
                .orElseGet(() -> versions.stream().mapToInt(Subjects::id).max().orElse(0) + 1);
    }

    private static int id(JsonNode version) {
        return version.path("id").asInt();
    }

    /** Follows from what the schema says, however it is spaced. */
    private String guid(JsonNode request) {
        if (!request.path("schemaType").asText("AVRO").equals("AVRO")) {
            throw new RegistryError(RegistryError.INVALID_SCHEMA, "This registry takes Avro schemas only.");
        }
        try {
            Schema schema = parse(request, new Schema.Parser(), new HashSet<>());
            JsonNode references = request.path("references");
            String identity = schema + (references.isEmpty() ? "" : references.toString());
            return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString();
        } catch (RuntimeException e) {
            throw new RegistryError(RegistryError.INVALID_SCHEMA, "Invalid schema: " + e.getMessage());
        }
    }

    private Schema parse(JsonNode entry, Schema.Parser parser, Set<Integer> parsed) {
        for (JsonNode reference : entry.path("references")) {
            JsonNode referenced = version(
                    reference.path("subject").asText(),
                    reference.path("version").asText());
            if (parsed.add(id(referenced))) {
                parse(referenced, parser, parsed);
            }
        }
        return parser.setValidateDefaults(false).parse(entry.path("schema").asText());
    }

    private List<JsonNode> versionsOf(String subject) {
        List<JsonNode> found = having(versions, "subject", subject).toList();
        if (found.isEmpty()) {
            throw new RegistryError(RegistryError.NO_SUBJECT, "Subject '" + subject + "' not found.");
        }
        return found;
    }

    private static Stream<JsonNode> having(List<JsonNode> versions, String field, String value) {
        return versions.stream().filter(version -> version.path(field).asText().equals(value));
    }
}
