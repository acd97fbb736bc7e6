package byline.cli.console;

import java.io.PrintStream;
import java.time.Duration;
import java.util.function.Supplier;

/** A line that says how far a job is: redrawn on a terminal, and elsewhere printed every few seconds if it changed. */
public final class Progress implements AutoCloseable {
    private static final Duration REDRAW = Duration.ofMillis(250);
    private static final Duration REPRINT = Duration.ofSeconds(5);
    private static final String ERASE = "\033[K";
    private static final String NO_WRAP = "\033[?7l";
    private static final String WRAP = "\033[?7h";

    private final PrintStream err;
    private final boolean terminal;
    private final StopSignal closed = new StopSignal();
    private String shown = "";

    Progress(PrintStream err, boolean terminal, Supplier<String> line) {
        this.err = err;
        this.terminal = terminal;
        Thread reporter = new Thread(
                () -> {
                    while (!closed.await(terminal ? REDRAW : REPRINT)) {
                        show(line.get());
                    }
                },
                "byline-progress");
        reporter.setDaemon(true);
        reporter.start();
    }

    /** Ends the reports and, on a terminal, erases the line. */
    @Override
    public synchronized void close() {
        closed.request();
        if (terminal && !shown.isEmpty()) {
            err.print(ERASE);
            shown = "";
        }
    }

    synchronized void show(String line) {
        if (closed.requested()) {
            return;
        }
        if (terminal) {
            // The cursor rests at the start, so that a log line overwrites this one.
            err.print(ERASE + NO_WRAP + line + WRAP + "\r");
        } else if (!line.isEmpty() && !line.equals(shown)) {
            err.println(line);
        }
        shown = line;
    }
}
