package byline.cli.operate;

import static byline.cli.console.Counts.count;
import static byline.cli.console.Counts.number;
import static byline.cli.operate.Report.quoted;

import byline.cli.console.Invocation;
import byline.cli.console.UsageException;
import byline.cli.options.ClusterOptions;
import byline.cli.options.JsonOption;
import byline.topology.explain.DeadLetters;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The {@code dead-letters} command. */
@Command(
        name = "dead-letters",
        description =
                "Show the records that an application refused: each rule with its count, its latest examples and where they came from.")
public final class DeadLettersCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Option(names = "--since", paramLabel = "TIME", description = "Only records refused at or after this time.")
    private @Nullable Instant since;

    @Option(names = "--until", paramLabel = "TIME", description = "Only records refused before this time.")
    private @Nullable Instant until;

    @Option(names = "--block", paramLabel = "KEY", description = "Only records of this block. Can be repeated.")
    private List<String> blocks = new ArrayList<>();

    @Option(names = "--examples", paramLabel = "N", description = "How many examples to show of each rule. Default: 3.")
    private int examples = 3;

    @Mixin
    private ClusterOptions kafka;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        if (examples < 0) {
            throw new UsageException("--examples must be 0 or more, not " + examples);
        }
        DeadLetters letters = DeadLetters.read(
                kafka.cluster(), kafka.topics().deadLetters(), Periods.of(since, until), Set.copyOf(blocks), examples);
        (json.requested() ? Report.json(letters) : text(letters)).printTo(invocation.out());
        return 0;
    }

    private static Report text(DeadLetters letters) {
        Report report = new Report().line(count(letters.total(), "dead letter"));
        for (DeadLetters.Rule rule : letters.rules()) {
            report.line("").line(number(rule.count()) + ": " + rule.rule());
            report.line("  refused from " + rule.first() + " to " + rule.last());
            rule.topics().forEach((topic, count) -> report.line("  " + number(count) + " from " + topic));
            for (DeadLetters.Example example : rule.examples()) {
                String block = example.block();
                report.line("  " + (block == null ? "no key" : "block " + quoted(block)) + ": " + example.reason());
                report.line("    " + example.origin());
            }
        }
        return report;
    }
}
