package byline.cli.publish;

import byline.cli.console.UsageException;
import byline.cli.monitor.MonitorOptions;
import byline.cli.options.EmbeddingOptions;
import byline.topology.run.RunSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code run}, which {@code dev} takes too. */
public final class RunOptions {
    private static final int MAX_TASKS = 10_000;

    @Mixin
    private BundleOptions bundle;

    @Option(
            names = "--window",
            paramLabel = "DURATION",
            description = "How long changes gather before their blocks are published. Default: 30s.")
    private Duration window = RunSettings.DEFAULT_WINDOW;

    @Option(
            names = "--once",
            description = "Publish everything that the topics hold now, then exit. For a lone instance.")
    private boolean once;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Where this instance keeps its copy of the state. Default: .byline/state.")
    private @Nullable Path stateDir;

    @Option(
            names = "--tasks",
            paramLabel = "N",
            description = "How many shares the blocks are split into, which bounds scaling out. Fixed for the"
                    + " application's life. Default: 12.")
    private int tasks = RunSettings.DEFAULT_TASKS;

    @Mixin
    private MonitorOptions monitor;

    public boolean hasOutput() {
        return bundle.hasOutput();
    }

    public boolean once() {
        return once;
    }

    public EmbeddingOptions embeddings() {
        return bundle.embeddings();
    }

    BundleOptions bundle() {
        return bundle;
    }

    MonitorOptions monitor() {
        return monitor;
    }

    RunSettings settings(String applicationId, Path defaultStateDir) {
        if (tasks < 1 || tasks > MAX_TASKS) {
            throw new UsageException("--tasks must be from 1 to " + MAX_TASKS + ", not " + tasks);
        }
        if (window.toMillis() < 1) {
            throw new UsageException("--window must be longer than 0");
        }
        return new RunSettings(
                applicationId, Objects.requireNonNullElse(stateDir, defaultStateDir), tasks, window, once);
    }
}
