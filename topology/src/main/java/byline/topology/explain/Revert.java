package byline.topology.explain;

import byline.serdes.event.Event;
import byline.sinks.commit.RefusedException;
import byline.topology.cluster.Cluster;
import byline.topology.history.Inputs;
import byline.topology.history.Stretch;
import byline.topology.publish.Activity;
import byline.topology.publish.BundleSettings;
import byline.topology.replay.BlockHistory;
import byline.topology.replay.ReplaySettings;
import byline.topology.replay.SortedHistory;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** Works out the events that undo a period. It sorts the history on disk, as a replay does, and sends nothing. */
public final class Revert {
    /**
     * What the events do.
     *
     * @param restored how many set an entity
     * @param versioned how many carry a version, below which later events of their entities lose
     * @param sendAfter the latest time among the events that they must beat
     * @param refused the records of the blocks read that were not valid events, by rule
     * @param embeddings the options that {@code ingest} needs to accept them
     */
    public record Summary(
            long blocks,
            long restored,
            long deleted,
            long versioned,
            @Nullable Long highestVersion,
            @Nullable Instant sendAfter,
            Map<String, Long> refused,
            Set<String> blocksWithoutEvents,
            String embeddings) {}

    private final Cluster cluster;
    private final BundleSettings bundle;
    private final Set<String> blocks;
    private final Path scratch;
    private final Period period;
    private final Activity activity = new Activity();
    private final LongSummaryStatistics versions = new LongSummaryStatistics();
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private long blocksChanged;
    private long deleted;

    /** An empty set of blocks means all. */
    public Revert(Cluster cluster, BundleSettings bundle, Period period, Set<String> blocks, Path scratch) {
        this.cluster = cluster;
        this.bundle = bundle;
        this.period = period;
        this.blocks = blocks;
        this.scratch = scratch;
    }

    /** Passes each event with its block. A block's events must be sent in this order. */
    public Summary run(BiConsumer<String, Event> events) {
        List<Stretch> history;
        Optional<Set<String>> chosen;
        try (Admin admin = cluster.admin()) {
            history = history(admin);
            chosen = blocks.isEmpty() ? TouchedBlocks.find(cluster, admin, history, period) : Optional.of(blocks);
        }
        Set<String> unseen = new TreeSet<>(blocks);
        if (chosen.isEmpty() || !chosen.get().isEmpty()) {
            ReplaySettings settings = new ReplaySettings(null, chosen.orElse(Set.of()), scratch);
            try (SortedHistory sorted =
                    new SortedHistory(cluster, bundle, settings, activity, (record, reason) -> {})) {
                sorted.forEachBlock(history, block -> {
                    unseen.remove(block.block());
                    undo(block, events);
                });
            }
        }
        return new Summary(
                blocksChanged,
                times.getCount() - deleted,
                deleted,
                versions.getCount(),
                versions.getCount() == 0 ? null : versions.getMax(),
                times.getCount() == 0 ? null : Instant.ofEpochMilli(times.getMax()),
                activity.brokenRules(),
                unseen,
                bundle.embeddings().toString());
    }

    /** Any thread may ask. */
    public long eventsRead() {
        return activity.get(Activity.Count.EVENTS);
    }

    private List<Stretch> history(Admin admin) {
        List<Stretch> history =
                Stretch.of(admin, Inputs.describe(admin, bundle.topics()).partitions());
        if (Inputs.trimmedStarts(history, true) != null && !bundle.acceptTrimmedTopics()) {
            throw new RefusedException(
                    "the start of the history is gone, so an entity whose earlier events went with it would be"
                            + " deleted instead of restored",
                    "Have the upstream send the right values, or give --accept-trimmed-topics and review each delete");
        }
        return history;
    }

    private void undo(BlockHistory block, BiConsumer<String, Event> events) {
        String key = block.block();
        long before = times.getCount();
        BlockReversal.write(block, period, (event, toBeat) -> {
            events.accept(key, event);
            times.accept(toBeat);
            deleted += event.deleted() ? 1 : 0;
            Long version = event.version();
            if (version != null) {
                versions.accept(version);
            }
        });
        blocksChanged += times.getCount() > before ? 1 : 0;
    }
}
