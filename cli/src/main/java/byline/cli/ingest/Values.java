package byline.cli.ingest;

import byline.cli.ingest.Json.Numeral;
import byline.serdes.wire.Utf8;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads {@link Json} values as the types of an event's fields, however people spelt them, or says what is wrong. */
final class Values {
    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
    private static final int MAX_NUMBER_LENGTH = 100;

    private Values() {}

    static @Nullable String text(String field, @Nullable Object value) throws BadEntryException {
        if (value instanceof String text && !Utf8.isEncodable(text)) {
            throw wrong(field, "holds half of a surrogate pair", value);
        }
        if (value == null || value instanceof String) {
            return (String) value;
        }
        if (value instanceof Numeral number) {
            return number.text();
        }
        throw wrong(field, "is not text", value);
    }

    /** A whole number becomes its digits. Text stays as it is, so {@code "007"} is not {@code 7}. */
    static @Nullable String optionalId(String field, @Nullable Object value) throws BadEntryException {
        return value instanceof Numeral number && !number.integer()
                ? String.valueOf(whole(field, value))
                : text(field, value);
    }

    static String id(String field, @Nullable Object value) throws BadEntryException {
        return required(field, optionalId(field, value));
    }

    static List<String> ids(String field, @Nullable Object value) throws BadEntryException {
        List<String> ids = new ArrayList<>();
        for (Object item : list(field, value)) {
            ids.add(id("an item of " + field, item));
        }
        return ids;
    }

    static <T> T required(String field, @Nullable T value) throws BadEntryException {
        if (value == null) {
            throw new BadEntryException(field + " is missing");
        }
        return value;
    }

    /** Takes {@code 3}, {@code "3"} and {@code 3.0}. Blank text is null. */
    static @Nullable Long whole(String field, @Nullable Object value) throws BadEntryException {
        if (isEmpty(value)) {
            return null;
        }
        BigDecimal number = number(field, value);
        long whole;
        try {
            whole = number.longValueExact();
        } catch (ArithmeticException _) {
            throw wrong(field, "is not a whole number of at most 64 bits", value);
        }
        boolean inexact = whole >= LARGEST_EXACT_DOUBLE || whole <= -LARGEST_EXACT_DOUBLE;
        if (inexact && !spelling(value).matches("[-+]?[0-9]+")) {
            throw wrong(field, "was written as a float, which may have lost its last digits", value);
        }
        return whole;
    }

    static @Nullable Boolean truth(String field, @Nullable Object value) throws BadEntryException {
        if (value instanceof Boolean given) {
            return given;
        }
        if (isEmpty(value)) {
            return null;
        }
        return switch (spelling(value).toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1", "1.0" -> true;
            case "false", "no", "0", "0.0" -> false;
            default -> throw wrong(field, "is not true or false", value);
        };
    }

    static <T extends Enum<T>> @Nullable T symbol(String field, @Nullable Object value, T[] symbols)
            throws BadEntryException {
        if (isEmpty(value)) {
            return null;
        }
        String name = spelling(value);
        for (T symbol : symbols) {
            if (symbol.name().equalsIgnoreCase(name)) {
                return symbol;
            }
        }
        throw wrong(field, "is not one of " + Arrays.toString(symbols), value);
    }

    /** Null is an empty list. */
    static List<?> list(String field, @Nullable Object value) throws BadEntryException {
        if (value instanceof List<?> items) {
            return items;
        }
        if (isEmpty(value)) {
            return List.of();
        }
        throw wrong(field, "is not a list", value);
    }

    static float[] vector(String field, @Nullable Object value) throws BadEntryException {
        if (value instanceof float[] floats) {
            return floats;
        }
        List<?> items = list(field, value);
        float[] floats = new float[items.size()];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) number(field + "[" + i + "]", items.get(i)).doubleValue();
            if (floats[i] == 0 && spelling(items.get(i)).startsWith("-")) {
                floats[i] = -0f;
            }
        }
        return floats;
    }

    static BadEntryException wrong(String field, String problem, @Nullable Object value) {
        return new BadEntryException(field + " " + problem + ": " + show(value));
    }

    private static BigDecimal number(String field, @Nullable Object value) throws BadEntryException {
        String digits = spelling(value);
        try {
            return new BigDecimal(digits.length() > MAX_NUMBER_LENGTH ? "" : digits);
        } catch (NumberFormatException _) {
            throw wrong(field, "is not a number", value);
        }
    }

    private static boolean isEmpty(@Nullable Object value) {
        return value == null || (value instanceof String text && text.isBlank());
    }

    private static String spelling(@Nullable Object value) {
        if (value instanceof Numeral number) {
            return number.text();
        }
        return value instanceof String text ? text.strip() : "";
    }

    private static String show(@Nullable Object value) {
        if (value instanceof String text) {
            return Utf8.show(text);
        }
        if (value instanceof Numeral number) {
            return number.text().length() > MAX_NUMBER_LENGTH ? Utf8.show(number.text()) : number.text();
        }
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value);
        }
        return value instanceof Json.Members ? "{...}" : "[...]";
    }
}
