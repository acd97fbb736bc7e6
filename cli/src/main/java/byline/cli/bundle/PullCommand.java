package byline.cli.bundle;

import static byline.cli.console.Counts.count;

import byline.cli.console.Counts;
import byline.cli.console.Invocation;
import byline.cli.console.JsonLine;
import byline.cli.console.Progress;
import byline.cli.console.UsageException;
import byline.cli.options.JsonOption;
import byline.sinks.pull.Copy;
import byline.sinks.pull.Pull;
import byline.sinks.pull.PullOptions;
import byline.sinks.read.Bundle;
import byline.sinks.read.Format;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code pull} command. */
@Command(
        name = "pull",
        description = {
            "Make a verified local copy of a bundle, in the flat layout that S2AND opens.",
            "A second pull fetches only what changed, and a failed one changes nothing."
        })
public final class PullCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Parameters(paramLabel = "URI", description = "A bundle's or a dataset's folder.")
    private String uri;

    @Option(names = "--to", required = true, paramLabel = "DIR", description = "The local folder for the copy.")
    private String to;

    @Option(names = "--block", paramLabel = "KEY", description = "Only this block. Can be repeated.")
    private List<String> blocks = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "s2and-0.51",
            description = "s2and-0.51 (the default) or s2and-1.")
    private String format;

    @Option(
            names = "--incremental",
            description = "Say which prediction each block needs, and give its unseeded signatures as queries.")
    private boolean incremental;

    @Option(names = "--merge", paramLabel = "NAME", description = "Make one dataset of the blocks, for evaluation.")
    private @Nullable String merge;

    @Option(
            names = "--name-counts-index",
            paramLabel = "DIR",
            description = "Check your name-count index against the format, and list it in each manifest.")
    private @Nullable Path nameCountsIndex;

    @Option(
            names = "--clusters",
            paramLabel = "FILE",
            description = "Add this answer key (S2AND's clusters.json), cut to each dataset's signatures.")
    private @Nullable Path clusters;

    @Option(names = "--no-seeds", description = "Leave out seeds, disallowed pairs, exclusions and altered marks.")
    private boolean noSeeds;

    @Option(names = "--tar", description = "Also write each dataset's tables as NAME.arrow.tar.gz.")
    private boolean tar;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        PullOptions options = options();
        StreamedJson list = new StreamedJson(invocation.out(), "datasets");
        try (Bundle bundle = Bundle.open(uri, invocation.environment())) {
            Pull pull = new Pull(bundle, options, Clock.systemUTC());
            Progress progress = invocation.progress(() -> summary(pull.totals()));
            try {
                pull.run(copy -> {
                    progress.close();
                    if (json.requested()) {
                        list.add(describe(copy, options.format()));
                    } else if (incremental) {
                        invocation.out().println(needLine(copy, options.format()));
                    }
                });
            } finally {
                progress.close();
            }
            report(pull.totals(), options, list);
        }
        return 0;
    }

    private PullOptions options() {
        if (to.contains("://") && !to.startsWith("file:///")) {
            throw new UsageException("--to takes a local folder; 'byline export' writes to object stores");
        }
        Format chosen = Arrays.stream(Format.values())
                .filter(known -> known.toString().equalsIgnoreCase(format))
                .findFirst()
                .orElseThrow(() -> new UsageException("--format is s2and-0.51 or s2and-1, not '" + format + "'"));
        try {
            Path folder = Path.of(to.replaceFirst("^file://", ""));
            return new PullOptions(
                    folder, blocks, chosen, incremental, !noSeeds, tar, merge, nameCountsIndex, clusters);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }

    private Map<String, Object> describe(Copy copy, Format chosen) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("dataset", copy.dataset().name());
        fields.put("block", copy.dataset().block());
        fields.put("generation", copy.dataset().generation());
        fields.put("path", copy.folder());
        fields.put("arrow_paths", copy.arrowPaths());
        copy.answerKey().ifPresent(path -> fields.put("clusters", path));
        copy.archive().ifPresent(path -> fields.put("archive", path));
        if (incremental) {
            Copy.Need need = copy.need();
            fields.put("prediction", need.prediction());
            fields.put("query_count", need.queries().size());
            if (chosen == Format.S2AND_1) {
                fields.put("query_signature_ids", need.queries());
            }
        }
        return fields;
    }

    private static String needLine(Copy copy, Format chosen) {
        Copy.Need need = copy.need();
        String line = copy.dataset().name() + ": " + need.prediction().name().toLowerCase(Locale.ROOT);
        if (need.queries().isEmpty()) {
            return line;
        }
        return line + ", " + count(need.queries().size(), "unseeded signature")
                + (chosen == Format.S2AND_1 ? ": " + JsonLine.of(need.queries()) : "");
    }

    private void report(Pull.Totals totals, PullOptions options, StreamedJson list) {
        if (totals.emptyBlocks() > 0) {
            invocation
                    .err()
                    .println("left out " + count(totals.emptyBlocks(), "block")
                            + " with no signature to publish; 'byline inspect' says what is withheld");
        }
        if (totals.unlabelled() > 0) {
            invocation.err().println("the answer key lacks " + count(totals.unlabelled(), "signature"));
        }
        if (!json.requested()) {
            invocation.out().println(summary(totals));
            return;
        }
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("format", options.format().toString());
        fields.put("root", options.to().toAbsolutePath().normalize());
        fields.put("unchanged", totals.unchanged());
        fields.put("empty_blocks", totals.emptyBlocks());
        fields.put("files_fetched", totals.filesFetched());
        fields.put("bytes_fetched", totals.bytesFetched());
        list.end(fields);
    }

    private static String summary(Pull.Totals totals) {
        return "pulled " + count(totals.datasets(), "dataset")
                + (totals.unchanged() > 0 ? String.format(Locale.ROOT, " (%,d unchanged)", totals.unchanged()) : "")
                + ": fetched " + count(totals.filesFetched(), "file") + ", " + Counts.bytes(totals.bytesFetched());
    }
}
