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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object of Byline's own, read strictly. It uses Jackson's streaming API alone, which starts ten times faster. */
final class Json {
    static final int FORMAT_VERSION = 1;
    static final JsonFactory FACTORY = new JsonFactory();

    interface Writing {
        void to(JsonGenerator out) throws IOException;
    }

    interface Reading<T> {
        T from(Json json) throws ManifestException;
    }

    private final Map<String, Object> fields = new LinkedHashMap<>();

    static byte[] write(Writing fields) {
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

    static <T> T read(byte[] bytes, Reading<T> reading) throws ManifestException {
        try (JsonParser in = FACTORY.createParser(bytes)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw ManifestException.damaged("it holds no JSON object", null);
            }
            return reading.from(readObject(in));
        } catch (JsonProcessingException e) {
            throw ManifestException.damaged("it is not valid JSON", e);
        } catch (IOException | DateTimeException | IllegalArgumentException e) {
            throw ManifestException.damaged(String.valueOf(e.getMessage()), e);
        }
    }

    /** Reads the object whose first token the parser is on. */
    static Json readObject(JsonParser in) throws IOException {
        Json object = new Json();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            Object value = readValue(in, in.nextToken());
            if (value != null) {
                object.fields.put(name, value);
            }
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
            default -> null;
        };
    }

    static void writeTexts(JsonGenerator out, String name, List<String> texts) throws IOException {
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
    Json inKnownFormat() throws ManifestException {
        if (number("format_version") > FORMAT_VERSION) {
            throw ManifestException.newer(number("format_version"));
        }
        return this;
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    Json object(String name) throws ManifestException {
        return as(Json.class, name, fields.get(name));
    }

    String text(String name) throws ManifestException {
        return as(String.class, name, fields.get(name));
    }

    @Nullable
    String textOrNull(String name) throws ManifestException {
        return has(name) ? text(name) : null;
    }

    long number(String name) throws ManifestException {
        return as(Long.class, name, fields.get(name));
    }

    <T> List<T> list(String name, Class<T> itemType) throws ManifestException {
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
