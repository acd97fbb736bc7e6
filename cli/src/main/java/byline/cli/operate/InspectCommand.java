package byline.cli.operate;

import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.console.UsageException;
import byline.cli.options.ClusterOptions;
import byline.cli.options.JsonOption;
import byline.cli.options.ScratchOption;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import byline.sinks.store.StoreException;
import byline.topology.explain.PublishedBlock;
import byline.topology.explain.Trace;
import byline.topology.explain.Tracer;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code inspect} command. */
@Command(
        name = "inspect",
        description = "Show a block's counts, files and withheld rows, from its manifest. With --signature or --paper,"
                + " read the topics and show that entity's events, which one won, and what it waits for.")
public final class InspectCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Parameters(paramLabel = "URI", description = "The output of run or replay.")
    private String location;

    @Option(
            names = "--block",
            required = true,
            paramLabel = "KEY",
            description = "The block, exactly as its events name it.")
    private String block;

    @Option(names = "--signature", paramLabel = "ID", description = "Explain this signature, its paper and its seeds.")
    private @Nullable String signature;

    @Option(names = "--paper", paramLabel = "ID", description = "Explain this paper and the signatures that cite it.")
    private @Nullable String paper;

    @Option(
            names = "--losers",
            paramLabel = "N",
            description = "How many of an entity's losing events to show, the latest. Default: 5.")
    private int losers = 5;

    @Mixin
    private ScratchOption scratch;

    @Mixin
    private ClusterOptions kafka;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        if (signature != null && paper != null) {
            throw new UsageException("give --signature or --paper, not both");
        }
        if (losers < 0) {
            throw new UsageException("--losers must be 0 or more, not " + losers);
        }
        try (ObjectStore store = ObjectStores.open(location, invocation.environment())) {
            PublishedBlock published = new PublishedBlock(store, block);
            (signature == null && paper == null ? summarize(published) : trace(published)).printTo(invocation.out());
            return 0;
        }
    }

    private Report summarize(PublishedBlock published) {
        Optional<DatasetManifest> manifest = published.manifest();
        if (manifest.isEmpty()) {
            published.identity();
            throw StoreException.lasting(
                    Report.safe("the block " + Report.quoted(block) + " is not published: there is no "
                            + published.manifestUri()
                            + ". Keys are compared exactly; --signature ID looks in the topics"),
                    null);
        }
        BlockReport report = BlockReport.of(published, manifest.get());
        return json.requested() ? Report.json(report) : report.text();
    }

    private Report trace(PublishedBlock published) {
        Tracer tracer = new Tracer(kafka.cluster(), kafka.topics(), published, scratch.folder(), losers);
        try (Progress progress = invocation.progress(() -> "Searching the topics")) {
            Trace trace = paper == null ? tracer.signature(Objects.requireNonNull(signature)) : tracer.paper(paper);
            return json.requested() ? TraceReport.json(trace) : TraceReport.text(trace);
        }
    }
}
