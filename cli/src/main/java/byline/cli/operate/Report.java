package byline.cli.operate;

import byline.cli.console.JsonLine;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;

/** Lines for a terminal, in which users' text cannot move the cursor, start a line or turn the writing round. */
final class Report {
    private static final int LABEL_WIDTH = 16;

    private final StringBuilder text = new StringBuilder();

    /** Writes control and invisible characters as JSON escapes, so a line of JSON keeps its meaning. */
    static String safe(String line) {
        StringBuilder safe = new StringBuilder(line.length());
        for (int at = 0, next; at < line.length(); at = next) {
            int character = line.codePointAt(at);
            next = at + Character.charCount(character);
            if (isVisible(character)) {
                safe.appendCodePoint(character);
            } else {
                for (char unit : Character.toChars(character)) {
                    safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
                }
            }
        }
        return safe.toString();
    }

    static Report json(Object result) {
        return new Report().line(JsonLine.of(result));
    }

    static String quoted(String text) {
        return "\"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    /** A time, and how long before {@code now} it was. */
    static String age(Instant time, Instant now) {
        long seconds = Math.abs(Duration.between(time, now).toSeconds());
        String span = seconds < 120
                ? seconds + " s"
                : seconds < 7_200
                        ? seconds / 60 + " min"
                        : seconds < 172_800 ? seconds / 3_600 + " h" : seconds / 86_400 + " days";
        return time + " (" + span + (time.isAfter(now) ? " ahead)" : " ago)");
    }

    Report line(String line) {
        text.append(safe(line)).append(System.lineSeparator());
        return this;
    }

    Report field(String label, String value) {
        return line(label + " ".repeat(Math.max(1, LABEL_WIDTH - label.length())) + value);
    }

    void printTo(PrintStream out) {
        out.print(text);
        out.flush();
    }

    private static boolean isVisible(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
