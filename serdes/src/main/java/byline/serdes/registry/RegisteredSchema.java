package byline.serdes.registry;

import java.util.List;

/**
 * A schema as a registry holds it.
 *
 * @param type {@code AVRO}, {@code PROTOBUF} or {@code JSON}
 * @param references the texts of all schemas that it refers to, each after those that it needs itself
 */
public record RegisteredSchema(String type, String text, List<String> references) {
    public static final String AVRO = "AVRO";
}
