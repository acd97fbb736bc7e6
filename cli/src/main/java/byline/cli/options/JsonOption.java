package byline.cli.options;

import byline.cli.console.Invocation;
import byline.cli.console.JsonLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The choice of a result for scripts rather than for people. */
public final class JsonOption {
    @ParentCommand
    private Invocation invocation;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean requested;

    public boolean requested() {
        return requested;
    }

    /** Prints a map or record on standard output, as {@link JsonLine} writes it. */
    public void print(Object result) {
        invocation.out().println(JsonLine.of(result));
    }

    /** Prints {@code result} if JSON was asked for, and otherwise {@code text}. */
    public void print(Object result, String text) {
        invocation.out().println(requested ? JsonLine.of(result) : text);
    }
}
