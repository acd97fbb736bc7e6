package byline.topology.publish;

import byline.serdes.check.AcceptedVectors;
import byline.serdes.check.EntityKind;
import byline.sinks.commit.BlockCommitter;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Lineage;
import byline.sinks.table.Table;
import byline.topology.cluster.Topics;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a bundle is made from, and how.
 *
 * @param grace how long a retired file stays for its readers
 * @param nameCountsIndex the user's name-count index, relative to a dataset's folder
 * @param acceptTrimmedTopics whether a new, empty output may be built from topics whose start is gone
 */
public record BundleSettings(
        Topics topics,
        Embeddings embeddings,
        Duration grace,
        boolean rootManifest,
        @Nullable String nameCountsIndex,
        boolean acceptTrimmedTopics) {
    public static final Duration DEFAULT_GRACE = Duration.ofHours(1);

    /** The defaults: SPECTER2 vectors of 768 numbers, an hour's grace, a root manifest. */
    public static BundleSettings of(Topics topics) {
        return new BundleSettings(
                topics, new Embeddings(List.of(Table.SPECTER2), 768), DEFAULT_GRACE, true, null, false);
    }

    public BundleSettings withEmbeddings(Embeddings other) {
        return new BundleSettings(topics, other, grace, rootManifest, nameCountsIndex, acceptTrimmedTopics);
    }

    public AcceptedVectors acceptedVectors() {
        return new AcceptedVectors(
                embeddings.models().stream()
                        .map(model -> EntityKind.valueOf(model.name()))
                        .collect(Collectors.toSet()),
                embeddings.dimension());
    }

    public BlockCommitter.Policy policy(Lineage lineage, boolean repair) {
        return new BlockCommitter.Policy(lineage, grace, nameCountsIndex, repair);
    }
}
