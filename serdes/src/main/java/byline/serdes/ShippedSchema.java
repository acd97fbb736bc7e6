package byline.serdes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One of the schemas in this jar. Every default in them encodes as a single zero byte. */
public final class ShippedSchema {
    private static final Map<String, ShippedSchema> LOADED = new ConcurrentHashMap<>();

    private final String name;
    private final String text;
    private @Nullable Schema parsed;

    private ShippedSchema(String name) {
        this.name = name;
        try (InputStream resource = ShippedSchema.class.getResourceAsStream(name + ".avsc")) {
            text = new String(Objects.requireNonNull(resource, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ShippedSchema named(String name) {
        return LOADED.computeIfAbsent(name, ShippedSchema::new);
    }

    /** The schema of the {@code published} topic. */
    public static ShippedSchema published() {
        return named("Published");
    }

    /** The record's name without its namespace. */
    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    public synchronized Schema parsed() {
        if (parsed == null) {
            parsed = new Schema.Parser().parse(text);
        }
        return parsed;
    }
}
