package byline.cli.publish;

import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.options.ClusterOptions;
import byline.cli.options.JsonOption;
import byline.cli.options.ScratchOption;
import byline.sinks.store.ObjectStore;
import byline.topology.publish.Activity.Count;
import byline.topology.replay.Replay;
import byline.topology.replay.ReplaySettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The {@code replay} command. */
@Command(
        name = "replay",
        description = "Rebuild a bundle from the topics alone, writing each block once. On an existing output it"
                + " writes only what is out of date, missing or damaged. It is safe beside a live run.")
public final class ReplayCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Mixin
    private BundleOptions bundle;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "Leave out events from this time on. Needs an output of its own.")
    private @Nullable Instant until;

    @Option(names = "--block", paramLabel = "KEY", description = "Rebuild only this block. Can be repeated.")
    private List<String> blocks = new ArrayList<>();

    @Mixin
    private ScratchOption scratch;

    @Mixin
    private ClusterOptions kafka;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        long start = System.nanoTime();
        ReplaySettings settings = new ReplaySettings(until, Set.copyOf(blocks), scratch.folder());
        try (ObjectStore store = bundle.openOutput(invocation.environment())) {
            Replay replay = new Replay(kafka.cluster(), bundle.settings(kafka.topics(), store), settings, store);
            try (Progress progress = invocation.progress(() -> progress(replay))) {
                replay.run();
            }
            Summary summary = Summary.of(
                    store.uri(""), replay.activity(), replay.totals(), Duration.ofNanos(System.nanoTime() - start));
            json.print(summary, summary.text());
            if (replay.newerBlocks() > 0) {
                invocation
                        .err()
                        .println("byline: left alone, since a live run is ahead: " + replay.newerBlocks() + " blocks");
            }
            Set<String> missing = replay.blocksWithoutEvents();
            missing.forEach(
                    block -> invocation.err().println("byline: no valid event has the block key " + quoted(block)));
            return missing.isEmpty() ? 0 : 1;
        }
    }

    private static String quoted(String block) {
        return "'" + block.replaceAll("\\p{Cc}", "?") + "'";
    }

    private static String progress(Replay replay) {
        if (replay.records() == 0) {
            return "asking Kafka for the topics";
        }
        return replay.isPublishing()
                ? String.format(Locale.ROOT, "%,d blocks done", replay.totals().datasets())
                : String.format(
                        Locale.ROOT,
                        "%,d of about %,d events read",
                        replay.activity().get(Count.EVENTS),
                        replay.records());
    }
}
