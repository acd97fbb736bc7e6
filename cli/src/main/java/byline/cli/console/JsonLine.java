package byline.cli.console;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.TreeNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as one line of JSON, without the start-up cost of an object mapper. A record's components get
 * snake_case names, an enum is in lower case, a duration is in seconds, and a value of any other type is its text.
 */
public final class JsonLine {
    private final Function<Object, @Nullable String> ownForm;

    private JsonLine(Function<Object, @Nullable String> ownForm) {
        this.ownForm = ownForm;
    }

    public static String of(Object result) {
        return of(result, record -> null);
    }

    /** {@code ownForm} gives the JSON of a record that has a form of its own, and null for any other. */
    public static String of(Object result, Function<Object, @Nullable String> ownForm) {
        var text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            new JsonLine(ownForm).write(json, result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private void write(JsonGenerator json, @Nullable Object value) throws IOException {
        switch (value) {
            case null -> json.writeNull();
            case Number _, Boolean _ -> json.writeObject(value);
            case Optional<?> optional -> write(json, optional.orElse(null));
            case Duration duration -> json.writeNumber(duration.toMillis() / 1000.0);
            case Enum<?> constant -> json.writeString(constant.name().toLowerCase(Locale.ROOT));
            case TreeNode tree -> json.writeRawValue(String.valueOf(tree));
            case Record record -> {
                String own = ownForm.apply(record);
                if (own == null) {
                    write(json, components(record));
                } else {
                    json.writeRawValue(own);
                }
            }
            case Map<?, ?> map -> {
                json.writeStartObject();
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    Object key = entry.getKey();
                    json.writeFieldName(
                            key instanceof Enum<?> constant
                                    ? constant.name().toLowerCase(Locale.ROOT)
                                    : key.toString());
                    write(json, entry.getValue());
                }
                json.writeEndObject();
            }
            case Collection<?> items -> {
                json.writeStartArray();
                for (Object item : items) {
                    write(json, item);
                }
                json.writeEndArray();
            }
            default -> json.writeString(value.toString());
        }
    }

    private static Map<String, Object> components(Record record) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            String name = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            try {
                fields.put(name, accessor.invoke(record));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot read " + name + " of a result", e);
            }
        }
        return fields;
    }
}
