package byline.sinks.read;

import byline.sinks.manifest.Json;
import byline.sinks.manifest.RootManifest;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a root manifest of either generation as a stream, since it can list millions of datasets. */
public final class RootListing {
    /** The field that lists the datasets. */
    public static final String ENTRIES = "dataset_manifests";

    /** One listed dataset, and what the root says of its manifest. */
    public record Entry(String name, String manifestPath, Digest digest, Json fields) {}

    private final OpenFile file;
    private final Map<String, String> fields = new LinkedHashMap<>();

    private RootListing(OpenFile file) {
        this.file = file;
    }

    /** Passes on each entry, and each name in {@code datasets}, in the file's order. */
    public static RootListing read(OpenFile file, Consumer<Entry> entries, Consumer<String> names) {
        RootListing listing = new RootListing(file);
        try (JsonParser in = Json.FACTORY.createParser(file.stream())) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw file.fault("is damaged: it holds no JSON object");
            }
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                JsonToken value = in.nextToken();
                listing.fields.put(field, in.getText());
                if (field.equals(ENTRIES) && value.isStructStart()) {
                    listing.readEntries(in, entries);
                } else if (field.equals("datasets") && value == JsonToken.START_ARRAY) {
                    for (; in.nextToken() != JsonToken.END_ARRAY; in.skipChildren()) {
                        names.accept(in.getText());
                    }
                } else {
                    in.skipChildren();
                }
            }
            if (in.nextToken() != null) {
                throw file.fault("is damaged: something follows its JSON object");
            }
        } catch (JsonProcessingException _) {
            throw file.fault("is damaged: it is not valid JSON");
        } catch (IOException e) {
            throw file.fault("is damaged: " + e.getMessage());
        }
        return listing;
    }

    private void readEntries(JsonParser in, Consumer<Entry> entries) throws IOException {
        boolean byName = in.currentToken() == JsonToken.START_OBJECT;
        while (!in.nextToken().isStructEnd()) {
            String key = byName ? in.currentName() : null;
            if ((byName ? in.nextToken() : in.currentToken()) != JsonToken.START_OBJECT) {
                throw file.fault("an entry of " + ENTRIES + " is not an object");
            }
            Json entry = Json.readObject(in);
            entries.accept(
                    key != null
                            ? new Entry(key, text(entry, "path"), Digest.in(entry, "byte_count", "sha256"), entry)
                            : new Entry(
                                    text(entry, "dataset"),
                                    text(entry, "manifest_path"),
                                    Digest.in(entry, "manifest_size_bytes", "manifest_sha256"),
                                    entry));
        }
    }

    private String text(Json entry, String field) {
        if (entry.value(field) instanceof String text) {
            return text;
        }
        throw file.fault("an entry of " + ENTRIES + " has no " + field);
    }

    /** The top-level fields: the text of a plain value, and the opening bracket of any other. */
    public Map<String, String> fields() {
        return fields;
    }

    /** Whether the file is a root manifest at all, and not a dataset's or something else. */
    boolean isRoot() {
        return fields.containsKey(ENTRIES)
                || RootManifest.SCHEMA.equals(fields.get("schema"))
                || Format.COLLECTION_KIND.equals(fields.get("kind"));
    }
}
