package byline.topology.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.check.EntityKind;
import byline.sinks.commit.RefusedException;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.Lineage;
import byline.topology.block.Id;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.Topics;
import byline.topology.history.Inputs;
import byline.topology.history.Stretch;
import byline.topology.publish.Activity;
import byline.topology.publish.BundleSettings;
import byline.topology.replay.BlockHistory;
import byline.topology.replay.ReplaySettings;
import byline.topology.replay.SortedHistory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.kafka.clients.admin.Admin;

/** Reads one block's whole history, with the options that its bundle was built with, to explain an entity. */
public final class Tracer {
    private final Cluster cluster;
    private final Topics topics;
    private final PublishedBlock published;
    private final Path scratch;
    private final int losersShown;

    /** A story gets at most {@code losersShown} events beside its winner. */
    public Tracer(Cluster cluster, Topics topics, PublishedBlock published, Path scratch, int losersShown) {
        this.cluster = cluster;
        this.topics = topics;
        this.published = published;
        this.scratch = scratch;
        this.losersShown = losersShown;
    }

    public Trace signature(String id) {
        return trace(EntityKind.SIGNATURE, Id.of(id.getBytes(UTF_8)), Stories::ofSignature);
    }

    public Trace paper(String id) {
        return trace(EntityKind.METADATA, Id.of(id.getBytes(UTF_8)), Stories::ofPaper);
    }

    private Trace trace(EntityKind kind, Id id, BiFunction<Stories, Id, List<Story>> tell) {
        BundleIdentity identity = published.identity();
        // Read before the topics, which then hold all that it covers.
        Coverage covered = published.manifest().map(DatasetManifest::coverage).orElse(new Coverage(List.of()));
        List<Stretch> history = history(identity.lineage());
        BundleSettings bundle =
                BundleSettings.of(topics).withEmbeddings(identity.lineage().embeddings());
        ReplaySettings settings = new ReplaySettings(identity.until(), Set.of(published.block()), scratch);
        Refusals refusals = new Refusals(cluster.registry(), topics);
        Activity activity = new Activity();
        try (SortedHistory sorted = new SortedHistory(cluster, bundle, settings, activity, refusals::add)) {
            List<BlockHistory> found = new ArrayList<>();
            sorted.forEachBlock(history, found::add);
            List<Story> stories = found.isEmpty()
                    ? List.of(Stories.missing(kind, id))
                    : tell.apply(new Stories(found.getFirst(), topics, covered, losersShown), id);
            return new Trace(
                    published.block(),
                    !found.isEmpty(),
                    !found.isEmpty() && reachesPast(found.getFirst().coverage(), covered),
                    Inputs.trimmedStarts(history, true) != null,
                    stories,
                    refusals.about(stories),
                    activity.get(Activity.Count.DEAD_LETTERS));
        }
    }

    private List<Stretch> history(Lineage built) {
        try (Admin admin = cluster.admin()) {
            Inputs inputs = Inputs.describe(admin, topics);
            new Lineage(inputs.topics(), built.embeddings())
                    .differenceFrom(built)
                    .ifPresent(difference -> {
                        throw new RefusedException(
                                "the bundle " + published.store().uri("") + " " + difference,
                                "Give the --bootstrap-servers and --topic-prefix that built it");
                    });
            return Stretch.of(admin, inputs.partitions());
        }
    }

    private static boolean reachesPast(Coverage history, Coverage covered) {
        return history.spans().stream().anyMatch(span -> {
            Coverage.Span theirs = covered.span(span.topic(), span.partition());
            return theirs == null || theirs.last() < span.last();
        });
    }
}
