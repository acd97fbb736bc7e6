package byline.cli.bundle;

import static byline.cli.console.Counts.count;

import byline.cli.console.Counts;
import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.options.JsonOption;
import byline.sinks.read.Fault;
import byline.sinks.validate.Findings;
import byline.sinks.validate.Findings.Summary;
import byline.sinks.validate.Requirements;
import byline.sinks.validate.Validation;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code validate} command. */
@Command(
        name = "validate",
        description = {
            "Check a bundle or a dataset of S2AND 0.51 or 1.0, or a Parquet artifact.",
            "Prints every fault with its file and its row, counted from 0, and exits with 1 if there is any."
        })
public final class ValidateCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Parameters(paramLabel = "URI", description = "A bundle's or a dataset's folder, or an artifact's manifest.")
    private String uri;

    @Option(names = "--require-embeddings", description = "Every dataset must have an embedding table.")
    private boolean embeddings;

    @Option(names = "--require-complete-embeddings", description = "Every cited paper must have a vector in it.")
    private boolean completeEmbeddings;

    @Option(names = "--require-name-counts-index", description = "Every dataset must list a name-count index.")
    private boolean nameCountsIndex;

    @Mixin
    private JsonOption json;

    @Override
    @SuppressWarnings("try") // The progress line only has to be closed.
    public Integer call() {
        StreamedJson list = new StreamedJson(invocation.out(), "faults");
        Findings findings = new Findings(json.requested() ? list::add : this::print);
        Requirements requirements = new Requirements(embeddings, completeEmbeddings, nameCountsIndex);
        try (Progress progress = invocation.progress(() -> "checked " + totals(findings.summary()))) {
            Validation.run(uri, invocation.environment(), requirements, findings);
        }
        Summary summary = findings.summary();
        if (json.requested()) {
            list.end(fields(summary));
        } else {
            summary.notes().forEach((note, count) -> invocation.err().println(count(count, "dataset") + ": " + note));
            String verdict =
                    summary.faults() == 0 ? "valid: " : "invalid: " + count(summary.faults(), "fault") + " in ";
            invocation.out().println(verdict + totals(summary));
        }
        return summary.faults() == 0 ? 0 : 1;
    }

    private void print(Fault fault) {
        invocation.out().println(fault);
    }

    private static Map<String, Object> fields(Summary summary) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("valid", summary.faults() == 0);
        fields.put("datasets", summary.datasets());
        fields.put("files", summary.files());
        fields.put("bytes", summary.bytes());
        fields.put("rows", summary.rows());
        fields.put("notes", summary.notes());
        return fields;
    }

    private static String totals(Summary summary) {
        return count(summary.datasets(), "dataset") + ", " + count(summary.files(), "file") + ", "
                + count(summary.rows(), "row") + ", " + Counts.bytes(summary.bytes());
    }
}
