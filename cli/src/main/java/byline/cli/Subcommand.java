package byline.cli;

import byline.cli.console.Invocation;
import byline.cli.console.UsageException;
import byline.cli.options.Durations;
import byline.cli.options.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IAnnotatedElement;
import picocli.CommandLine.Model.OptionSpec;

/** One of the program's commands. Its class is named as text, so that only the command that runs is loaded. */
record Subcommand(String name, String className, String summary) {
    static final List<Subcommand> ALL = List.of(
            new Subcommand("dev", "dev.DevCommand", "Start a local Kafka broker and schema registry."),
            new Subcommand("ingest", "ingest.IngestCommand", "Send files to the input topics as events."),
            new Subcommand("run", "publish.RunCommand", "Keep a bundle fresh from the topics."),
            new Subcommand("replay", "publish.ReplayCommand", "Rebuild a bundle from the topics alone."),
            new Subcommand("validate", "bundle.ValidateCommand", "Check a dataset or a bundle."),
            new Subcommand("pull", "bundle.PullCommand", "Make a verified local copy of a bundle."),
            new Subcommand("export", "bundle.ExportCommand", "Write a bundle as a Parquet artifact."),
            new Subcommand("gc", "bundle.GcCommand", "Remove retired files and abandoned uploads."),
            new Subcommand("status", "operate.StatusCommand", "Show an application's lag and freshness."),
            new Subcommand("inspect", "operate.InspectCommand", "Show a block's counts, files and withheld rows."),
            new Subcommand("dead-letters", "operate.DeadLettersCommand", "Show which records were refused, and why."),
            new Subcommand("revert", "operate.RevertCommand", "Print the events that undo a period."),
            new Subcommand("completion", "CompletionCommand", "Print a completion script for bash and zsh."));

    static final String CONFIG = "--config";
    static final String VERBOSE = "--verbose";
    static final String HELP = "--help";

    static Subcommand named(String name) {
        for (Subcommand command : ALL) {
            if (command.name.equals(name)) {
                return command;
            }
        }
        throw new UsageException("unknown " + (name.startsWith("-") ? "option" : "command") + " '" + name + "'"
                + Spelling.suggest(name, ALL.stream().map(Subcommand::name).toList(), "; see 'byline --help'"));
    }

    /** A parser with every command under it. */
    static CommandLine parserOfAll(Invocation invocation) {
        CommandLine root = root(invocation);
        ALL.forEach(command -> command.addTo(root));
        return root;
    }

    /** A parser for this command alone. */
    CommandLine parser(Invocation invocation) {
        return addTo(root(invocation));
    }

    private static CommandLine root(Invocation invocation) {
        return new CommandLine(CommandSpec.wrapWithoutInspection(invocation).name("byline")).setExpandAtFiles(false);
    }

    private CommandLine addTo(CommandLine root) {
        CommandLine parser = new CommandLine(load());
        CommandSpec spec = parser.getCommandSpec();
        addCommonOptions(spec);
        if (spec.usageMessage().description().length == 0) {
            spec.usageMessage().description(summary);
        }
        spec.usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .width(100)
                .longOptionsMaxWidth(30);
        root.addSubcommand(name, parser);
        injectIntoMixins(spec, root.getCommand());
        return parser.registerConverter(Duration.class, new Durations())
                .registerConverter(Instant.class, new Times())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    /** picocli fills the {@code @ParentCommand} fields of a command, but not those of its mixins. */
    static void injectIntoMixins(CommandSpec spec, Invocation invocation) {
        for (CommandSpec mixin : spec.mixins().values()) {
            for (IAnnotatedElement field : mixin.parentCommandElements()) {
                try {
                    field.setter().set(invocation);
                } catch (Exception e) {
                    throw new IllegalStateException("cannot set " + field, e);
                }
            }
            injectIntoMixins(mixin, invocation);
        }
    }

    private Class<?> load() {
        try {
            return Class.forName("byline.cli." + className);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("this installation lacks the command " + name, e);
        }
    }

    private static void addCommonOptions(CommandSpec spec) {
        spec.addOption(OptionSpec.builder(CONFIG)
                .type(String.class)
                .paramLabel("FILE")
                .description("A properties file: byline.OPTION=VALUE, and Kafka, Streams and registry settings.")
                .build());
        spec.addOption(OptionSpec.builder("-v", VERBOSE)
                .type(boolean.class)
                .description("Show the libraries' logs and stack traces.")
                .build());
        spec.addOption(OptionSpec.builder("-h", HELP)
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }
}
