package byline.cli.publish;

import byline.cli.console.UsageException;
import byline.cli.options.EmbeddingOptions;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import byline.topology.cluster.Topics;
import byline.topology.publish.BundleSettings;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a bundle goes, and what shapes it. */
public final class BundleOptions {
    @Option(
            names = "--output",
            paramLabel = "URI",
            description = "Where the bundle goes: a path, or a file://, s3:// or gs:// URI.")
    private @Nullable String output;

    @Mixin
    private EmbeddingOptions embeddings;

    @Option(
            names = "--grace",
            paramLabel = "DURATION",
            description = "How long a replaced file stays for its readers. Default: 1h.")
    private Duration grace = BundleSettings.DEFAULT_GRACE;

    @Option(names = "--no-root-manifest", description = "Do not keep the list of all datasets at the bundle's root.")
    private boolean noRootManifest;

    @Option(
            names = "--name-counts-index",
            paramLabel = "DIR",
            description = "List this S2AND 0.51 name-count index in every manifest: a local folder, or for a bucket"
                    + " a path from the bundle's root.")
    private @Nullable String nameCountsIndex;

    @Option(
            names = "--accept-trimmed-topics",
            description = "Build an empty output from topics whose oldest records are gone.")
    private boolean acceptTrimmedTopics;

    public boolean hasOutput() {
        return output != null;
    }

    public EmbeddingOptions embeddings() {
        return embeddings;
    }

    ObjectStore openOutput(Map<String, String> environment) {
        if (output == null || output.isBlank()) {
            throw new UsageException("--output is required: the path or URI where the bundle goes");
        }
        return ObjectStores.open(output, environment);
    }

    BundleSettings settings(Topics topics, ObjectStore store) {
        String nameCounts = nameCountsIndex == null ? null : NameCountsPath.fromDataset(nameCountsIndex, store);
        return new BundleSettings(
                topics, embeddings.accepted(), grace, !noRootManifest, nameCounts, acceptTrimmedTopics);
    }
}
