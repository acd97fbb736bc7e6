package byline.cli.console;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The surroundings of one run of a command, which a command or mixin gets in a field marked {@code @ParentCommand}.
 * The streams write UTF-8 and flush each line.
 */
public final class Invocation {
    private final Map<String, String> environment;
    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;
    private final StopSignal stop;
    private final boolean ownsProcess;
    private final Map<String, String> clientProperties;

    /** For a command inside another program, which ends it through {@code stop}. */
    public Invocation(
            Map<String, String> environment, InputStream in, PrintStream out, PrintStream err, StopSignal stop) {
        this(environment, in, out, err, stop, false, Map.of());
    }

    private Invocation(
            Map<String, String> environment,
            InputStream in,
            PrintStream out,
            PrintStream err,
            StopSignal stop,
            boolean ownsProcess,
            Map<String, String> clientProperties) {
        this.environment = environment;
        this.in = in;
        this.out = out;
        this.err = err;
        this.stop = stop;
        this.ownsProcess = ownsProcess;
        this.clientProperties = clientProperties;
    }

    /** For the command that this process was started to run. */
    public static Invocation ofProcess(PrintStream out, PrintStream err) {
        return new Invocation(System.getenv(), System.in, out, err, new StopSignal(), true, Map.of());
    }

    public Invocation withClientProperties(Map<String, String> properties) {
        return new Invocation(environment, in, out, err, stop, ownsProcess, Map.copyOf(properties));
    }

    public Map<String, String> environment() {
        return environment;
    }

    /** The Kafka, Streams and registry properties of the configuration file. */
    public Map<String, String> clientProperties() {
        return clientProperties;
    }

    public InputStream in() {
        return in;
    }

    /** For results. */
    public PrintStream out() {
        return out;
    }

    /** For progress and remarks. */
    public PrintStream err() {
        return err;
    }

    /** From the first call on, SIGTERM and SIGINT no longer end the process: they ask the command to stop. */
    public StopSignal stopSignal() {
        if (ownsProcess) {
            stop.listenToProcessSignals();
        }
        return stop;
    }

    /** Shows {@code line} on standard error until closed. It is read from another thread. */
    public Progress progress(Supplier<String> line) {
        // Java cannot tell whether standard error is a terminal, so the launcher says.
        return new Progress(err, ownsProcess && Boolean.getBoolean("byline.terminal"), line);
    }
}
