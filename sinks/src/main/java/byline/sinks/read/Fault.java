package byline.sinks.read;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with one file.
 *
 * @param file an absolute path or URI
 * @param row counted from 0 over the whole table, as Arrow's readers count; null if no single row is at fault
 */
public record Fault(String file, @Nullable Long row, String problem) {
    private static final int LONGEST_QUOTE = 120;

    public Fault(String file, String problem) {
        this(file, null, problem);
    }

    /** A value from a file, cut short if it is long. */
    public static String quote(@Nullable Object value) {
        if (value instanceof String text) {
            return "\"" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "\"";
        }
        if (value instanceof Number || value instanceof Boolean) {
            return value.toString();
        }
        return value == null ? "missing" : "a list or an object";
    }

    /** One line, whatever the file held. */
    @Override
    public String toString() {
        return (file + (row == null ? "" : ", row " + row) + ": " + problem).replaceAll("\\p{Cc}", "?");
    }
}
