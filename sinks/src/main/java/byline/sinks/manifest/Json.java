package byline.sinks.manifest;

import byline.sinks.table.Table;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object, read strictly. It uses Jackson's streaming API alone, which starts ten times faster. */
public final class Json {
    public static final int FORMAT_VERSION = 1;
    public static final JsonFactory FACTORY = new JsonFactory();

    /** Writes the fields of an open object. */
    public interface Writing {
        void to(JsonGenerator out) throws IOException;
    }

    /** Makes something of an object. */
    public interface Reading<T> {
        T from(Json json) throws ManifestException;
    }

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    public static byte[] write(Writing fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(4096);
        try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
            out.writeStartObject();
            fields.to(out);
            out.writeEndObject();
            out.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static <T> T read(byte[] bytes, Reading<T> reading) throws ManifestException {
        try (JsonParser in = FACTORY.createParser(bytes)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw ManifestException.damaged("it holds no JSON object", null);
            }
            Json object = readObject(in);
            if (in.nextToken() != null) {
                throw ManifestException.damaged("something follows its JSON object", null);
            }
            return reading.from(object);
        } catch (JsonProcessingException e) {
            throw ManifestException.damaged("it is not valid JSON", e);
        } catch (IOException | DateTimeException | IllegalArgumentException e) {
            throw ManifestException.damaged(String.valueOf(e.getMessage()), e);
        }
    }

    /** Reads the object whose first token the parser is on. */
    public static Json readObject(JsonParser in) throws IOException {
        Json object = new Json();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            object.fields.put(name, readValue(in, in.nextToken()));
        }
        return object;
    }

    private static @Nullable Object readValue(JsonParser in, JsonToken token) throws IOException {
        return switch (token) {
            case START_OBJECT -> readObject(in);
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (JsonToken item = in.nextToken(); item != JsonToken.END_ARRAY; item = in.nextToken()) {
                    items.add(readValue(in, item));
                }
                yield items;
            }
            case VALUE_STRING -> in.getText();
            case VALUE_NUMBER_INT -> in.getLongValue();
            case VALUE_NUMBER_FLOAT -> in.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
            default -> null;
        };
    }

    public static void writeTexts(JsonGenerator out, String name, List<String> texts) throws IOException {
        out.writeArrayFieldStart(name);
        for (String text : texts) {
            out.writeString(text);
        }
        out.writeEndArray();
    }

    static void writeEmbeddings(JsonGenerator out, Embeddings embeddings) throws IOException {
        writeTexts(
                out, "embeddings", embeddings.models().stream().map(Table::key).toList());
        out.writeNumberField("embedding_dimension", embeddings.dimension());
    }

    static void writeTopic(JsonGenerator out, Lineage.Topic topic) throws IOException {
        out.writeStringField("topic", topic.name());
        out.writeStringField("topic_id", topic.id());
    }

    Lineage lineage() throws ManifestException {
        List<Lineage.Topic> topics = new ArrayList<>();
        for (Json source : list("sources", Json.class)) {
            topics.add(new Lineage.Topic(source.text("topic"), source.text("topic_id")));
        }
        List<Table> models = list("embeddings", String.class).stream()
                .map(model -> Table.valueOf(model.toUpperCase(Locale.ROOT)))
                .toList();
        return new Lineage(topics, new Embeddings(models, (int) number("embedding_dimension")));
    }

    /** Returns this object if this release knows its {@code format_version}. */
    public Json inKnownFormat() throws ManifestException {
        if (number("format_version") > FORMAT_VERSION) {
            throw ManifestException.newer(number("format_version"));
        }
        return this;
    }

    public boolean has(String name) {
        return fields.get(name) != null;
    }

    /** The names of all fields, those that are null included. */
    public Set<String> names() {
        return Collections.unmodifiableSet(fields.keySet());
    }

    /** A field's value, unjudged: text, a {@code Long}, {@code Double} or {@code Boolean}, a list or an object. */
    public @Nullable Object value(String name) {
        return fields.get(name);
    }

    /** The object under this name, or an empty one if there is none. */
    public Json at(String name) {
        return fields.get(name) instanceof Json object ? object : new Json();
    }

    public Json object(String name) throws ManifestException {
        return as(Json.class, name, fields.get(name));
    }

    public String text(String name) throws ManifestException {
        return as(String.class, name, fields.get(name));
    }

    public @Nullable String textOrNull(String name) throws ManifestException {
        return has(name) ? text(name) : null;
    }

    public long number(String name) throws ManifestException {
        return as(Long.class, name, fields.get(name));
    }

    public <T> List<T> list(String name, Class<T> itemType) throws ManifestException {
        List<T> items = new ArrayList<>();
        for (Object item : as(List.class, name, fields.get(name))) {
            items.add(as(itemType, name, item));
        }
        return items;
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object value) throws ManifestException {
        if (value == null || !type.isInstance(value)) {
            throw ManifestException.damaged("\"" + name + "\" is missing or of the wrong type", null);
        }
        return type.cast(value);
    }
}
