package byline.cli.bundle;

import byline.cli.console.JsonLine;
import java.io.PrintStream;
import java.util.Map;

/** Prints one JSON object whose first field is a list too long to hold in memory. */
final class StreamedJson {
    private final PrintStream out;
    private final String opening;
    private boolean begun;

    StreamedJson(PrintStream out, String listName) {
        this.out = out;
        this.opening = "{" + JsonLine.of(listName) + ":[";
    }

    void add(Object item) {
        out.print((begun ? "," : opening) + JsonLine.of(item));
        begun = true;
    }

    /** Ends the list, and then the object with at least one more field. */
    void end(Map<String, ?> fields) {
        out.println((begun ? "" : opening) + "]," + JsonLine.of(fields).substring(1));
    }
}
