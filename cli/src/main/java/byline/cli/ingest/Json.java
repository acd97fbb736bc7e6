package byline.cli.ingest;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one JSON value as a string, boolean, {@link Numeral}, list, {@link Members}, {@code float[]} or null. Numbers
 * keep their digits, because ids exceed what a double holds.
 */
final class Json {
    static final int USUAL_DIMENSION = 768;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            // S2AND's files have millions of ids for keys.
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    /** A number as it was written. */
    record Numeral(String text, boolean integer) {}

    record Member(String name, @Nullable Object value) {}

    /** An object's members in order, repeated names included. */
    record Members(List<Member> all) {}

    private Json() {}

    /** Reads the value at the parser's token, and leaves the parser at its last token. */
    static @Nullable Object read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> members(parser);
            case START_ARRAY -> items(parser, new ArrayList<>());
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> new Numeral(parser.getText(), true);
            // NaN is how pandas writes a missing value.
            case VALUE_NUMBER_FLOAT -> parser.getText().equals("NaN") ? null : new Numeral(parser.getText(), false);
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    /** As {@link #read}, but a list of numbers becomes floats, each rounded through a double as in Python. */
    static @Nullable Object readVector(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            return read(parser);
        }
        float[] values = new float[USUAL_DIMENSION];
        int count = 0;
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (!token.isNumeric()) {
                List<@Nullable Object> mixed = new ArrayList<>();
                for (int i = 0; i < count; i++) {
                    mixed.add(new Numeral(Double.toString(values[i]), false));
                }
                mixed.add(read(parser));
                return items(parser, mixed);
            }
            if (count == values.length) {
                values = Arrays.copyOf(values, count * 2);
            }
            values[count++] = (float) parser.getDoubleValue();
        }
        return count == values.length ? values : Arrays.copyOf(values, count);
    }

    private static Members members(JsonParser parser) throws IOException {
        List<Member> members = new ArrayList<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            members.add(new Member(name, name.equalsIgnoreCase("embedding") ? readVector(parser) : read(parser)));
        }
        return new Members(members);
    }

    private static List<@Nullable Object> items(JsonParser parser, List<@Nullable Object> items) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(parser));
        }
        return items;
    }
}
