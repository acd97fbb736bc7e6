package byline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.cli.console.Invocation;
import byline.cli.console.Logging;
import byline.cli.console.StopSignal;
import byline.cli.console.UsageException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The {@code byline} program. Its exit status is 0 when done, 1 when failed or invalid, and 2 for wrong usage. */
public final class Byline {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_USAGE = 2;

    private Byline() {}

    public static void main(String[] args) {
        prepareProcess();
        PrintStream err = printing(new FileOutputStream(FileDescriptor.err));
        System.setErr(err);
        PrintStream out = printing(new FileOutputStream(FileDescriptor.out));
        int status = execute(List.of(args), Invocation.ofProcess(out, err));
        // System.exit first searches every jar for a logger, which is a quarter of a short command's time.
        if (status != DONE || Thread.activeCount() > 1) {
            System.exit(status);
        }
    }

    /** Runs a command in this process, with empty standard input, and returns its exit status. */
    public static int execute(List<String> args, Map<String, String> environment, OutputStream out, OutputStream err) {
        return execute(
                args,
                new Invocation(
                        environment, InputStream.nullInputStream(), printing(out), printing(err), new StopSignal()));
    }

    /** Runs a command in this process and returns its exit status. */
    public static int execute(List<String> args, Invocation invocation) {
        int status = dispatch(new ArrayList<>(args), invocation);
        if (invocation.out().checkError() && status == DONE) {
            invocation.err().println("byline: cannot write to standard output");
            status = FAILED;
        }
        invocation.err().flush();
        return status;
    }

    /** Sets the system properties that libraries read once. */
    static void prepareProcess() {
        // picocli would otherwise load a converter for each of these types, and look for Groovy.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        Logging.useTerseLines();
    }

    private static int dispatch(List<String> args, Invocation invocation) {
        int position = commandPosition(args);
        if (position >= args.size()) {
            invocation.err().print(overview());
            return WRONG_USAGE;
        }
        String name = args.remove(position);
        if (name.equals("help") && position < args.size()) {
            name = args.set(position, Subcommand.HELP);
        }
        switch (name) {
            case "help", "-h", Subcommand.HELP -> invocation.out().print(overview());
            case "-V", "--version" -> invocation.out().println("byline " + version());
            default -> {
                try {
                    return new Execution(Subcommand.named(name), invocation).run(args);
                } catch (UsageException e) {
                    invocation.err().println("byline: " + Failures.describe(e));
                    return WRONG_USAGE;
                }
            }
        }
        return DONE;
    }

    /** The options that every command takes may come before its name. */
    private static int commandPosition(List<String> args) {
        int position = 0;
        while (position < args.size()) {
            String arg = args.get(position);
            if (arg.equals(Subcommand.CONFIG)) {
                position += 2;
            } else if (arg.equals("-v") || arg.equals(Subcommand.VERBOSE) || arg.startsWith(Subcommand.CONFIG + "=")) {
                position++;
            } else {
                break;
            }
        }
        return position;
    }

    private static String overview() {
        var text = new StringBuilder("""
                Usage: byline COMMAND [OPTIONS]
                Keeps S2AND's Arrow datasets fresh from Kafka topics.

                Commands:
                """);
        for (Subcommand command : Subcommand.ALL) {
            text.append("  ")
                    .append(command.name())
                    .append(" ".repeat(14 - command.name().length()));
            text.append(command.summary()).append('\n');
        }
        return text.append("""

                'byline COMMAND --help' lists a command's options. Each can also come from a BYLINE_* variable
                or from --config FILE. 'byline --version' prints the version,
                and 'byline warm-up' makes later commands start faster.
                """).toString();
    }

    private static String version() {
        return Objects.requireNonNullElse(Byline.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    private static PrintStream printing(OutputStream stream) {
        return new PrintStream(new BufferedOutputStream(stream), true, UTF_8);
    }
}
