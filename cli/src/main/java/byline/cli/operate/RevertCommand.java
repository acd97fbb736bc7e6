package byline.cli.operate;

import static byline.cli.console.Counts.count;
import static byline.cli.console.Counts.number;
import static byline.cli.operate.Report.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.options.ClusterOptions;
import byline.cli.options.EmbeddingOptions;
import byline.cli.options.JsonOption;
import byline.cli.options.ScratchOption;
import byline.serdes.event.JsonLines;
import byline.sinks.manifest.Embeddings;
import byline.topology.explain.Period;
import byline.topology.explain.Revert;
import byline.topology.publish.BundleSettings;
import byline.topology.run.IdentityTopic;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The {@code revert} command. */
@Command(
        name = "revert",
        description =
                "Print the JSON Lines that undo a period, to review and then give to ingest. It sends nothing,"
                        + " and leaves alone what changed again afterwards. The summary goes to standard error, also with --json.")
public final class RevertCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Option(names = "--since", required = true, paramLabel = "TIME", description = "Undo the events from this time on.")
    private Instant since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "Keep the events from this time on. Default: keep none.")
    private @Nullable Instant until;

    @Option(names = "--block", paramLabel = "KEY", description = "Undo only this block's events. Can be repeated.")
    private List<String> blocks = new ArrayList<>();

    @Option(
            names = "--accept-trimmed-topics",
            description =
                    "Go on though the topics' oldest records are gone. An entity with no event left from outside the period is deleted.")
    private boolean acceptTrimmedTopics;

    @Mixin
    private EmbeddingOptions embeddings;

    @Mixin
    private ScratchOption scratch;

    @Mixin
    private ClusterOptions kafka;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        Period period = Periods.of(since, until);
        Revert revert = new Revert(kafka.cluster(), bundle(), period, Set.copyOf(blocks), scratch.folder());
        PrintStream lines = new PrintStream(new BufferedOutputStream(invocation.out(), 1 << 16), false, UTF_8);
        Revert.Summary summary;
        try (Progress progress = invocation.progress(() -> count(revert.eventsRead(), "event") + " read")) {
            summary = revert.run((block, event) -> lines.println(Report.safe(JsonLines.format(block, event))));
        } finally {
            lines.flush();
        }
        (json.requested() ? Report.json(summary) : text(summary)).printTo(invocation.err());
        return summary.blocksWithoutEvents().isEmpty() ? 0 : 1;
    }

    private BundleSettings bundle() {
        // With other options than the application's, its vectors would count as invalid and be left as they are.
        Embeddings accepted = embeddings.given()
                ? embeddings.accepted()
                : IdentityTopic.of(kafka.cluster(), kafka.applicationId())
                        .map(identity -> identity.lineage().embeddings())
                        .orElseGet(embeddings::accepted);
        return new BundleSettings(
                kafka.topics(), accepted, BundleSettings.DEFAULT_GRACE, false, null, acceptTrimmedTopics);
    }

    private static Report text(Revert.Summary summary) {
        Report report = new Report();
        Instant sendAfter = summary.sendAfter();
        if (sendAfter == null) {
            report.line("Nothing to undo: no event of that period decides what an entity says now.");
        } else {
            report.line("Printed " + count(summary.restored() + summary.deleted(), "event") + " for "
                    + count(summary.blocks(), "block") + ": " + number(summary.restored()) + " to restore, "
                    + number(summary.deleted()) + " to delete. None is sent yet.");
            report.line("To send them: byline ingest FILE " + summary.embeddings());
            if (sendAfter.isAfter(Instant.now())) {
                report.line(
                        "Some of the events to undo are dated ahead of this clock. If they are in other partitions than"
                                + " ingest writes to, they win until these are sent after " + sendAfter + ".");
            }
        }
        if (summary.versioned() > 0) {
            report.line(
                    "With a version: " + count(summary.versioned(), "event") + ", the highest "
                            + summary.highestVersion()
                            + ". To win, the upstream's next event for such an entity needs that entity's version or a higher one.");
        }
        new TreeMap<>(summary.refused())
                .forEach((rule, count) -> report.line("Passed over " + count(count, "invalid record") + ": " + rule));
        if (!summary.refused().isEmpty()) {
            report.line("Records were checked with " + summary.embeddings()
                    + ", which must be what the application runs with.");
        }
        summary.blocksWithoutEvents()
                .forEach(block -> report.line("byline: no valid event has the block key " + quoted(block)));
        return report;
    }
}
