package byline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.cli.console.Invocation;
import byline.cli.console.Logging;
import byline.cli.console.UsageException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;

/** One run of a command: gathers its settings, parses them, calls it and reports its failure. */
record Execution(Subcommand command, Invocation invocation) {
    int run(List<String> flags) {
        if (flags.contains(Subcommand.HELP) || flags.contains("-h")) {
            invocation.out().print(command.parser(invocation).getUsageMessage(Ansi.OFF));
            return Byline.DONE;
        }
        var settings = new Settings(flags, invocation.environment());
        if (settings.verbose()) {
            Logging.showEverything();
        }
        try {
            return call(settings);
        } catch (ParameterException e) {
            throw new UsageException(Failures.describeUsage(e, settings));
        } catch (UsageException e) {
            throw e;
        } catch (Exception | Error e) {
            if (settings.verbose()) {
                e.printStackTrace(invocation.err());
            }
            invocation.err().println("byline: " + Failures.describe(e));
            return Byline.FAILED;
        }
    }

    private int call(Settings settings) throws Exception {
        CommandLine parser = command.parser(invocation.withClientProperties(settings.clientProperties()));
        List<String> arguments = settings.arguments(parser.getCommandSpec(), () -> Subcommand.parserOfAll(invocation));
        parser.setOut(new PrintWriter(invocation.out(), true, UTF_8));
        parser.setErr(new PrintWriter(invocation.err(), true, UTF_8));
        arguments.add(0, command.name());
        parser.getParent().parseArgs(arguments.toArray(String[]::new));
        Callable<Integer> parsed = parser.getCommand();
        try {
            return parsed.call();
        } finally {
            parser.getOut().flush();
            parser.getErr().flush();
        }
    }
}
