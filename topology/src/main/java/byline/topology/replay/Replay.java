package byline.topology.replay;

import byline.sinks.commit.Commits;
import byline.sinks.commit.OutputClaim;
import byline.sinks.commit.RootCommitter;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.Lineage;
import byline.sinks.store.ObjectStore;
import byline.topology.block.Totals;
import byline.topology.cluster.Cluster;
import byline.topology.history.Inputs;
import byline.topology.history.Stretch;
import byline.topology.publish.Activity;
import byline.topology.publish.BundleSettings;
import byline.topology.publish.Threads;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** One rebuild: read all that the topics hold now, then publish each block once. It can be run again after any failure. */
public final class Replay {
    private final Cluster cluster;
    private final BundleSettings bundle;
    private final ReplaySettings settings;
    private final ObjectStore store;
    private final Activity activity = new Activity();
    private final Set<String> unseen = ConcurrentHashMap.newKeySet();
    private volatile long records;
    private volatile @Nullable Rebuild rebuild;

    public Replay(Cluster cluster, BundleSettings bundle, ReplaySettings settings, ObjectStore store) {
        this.cluster = cluster;
        this.bundle = bundle;
        this.settings = settings;
        this.store = store;
        unseen.addAll(settings.blocks());
    }

    public void run() {
        int writers = Threads.writersFor(store);
        ExecutorService pool = Threads.pool("replay", 2 * Math.max(writers, SortedHistory.MAX_READERS));
        try (Admin admin = cluster.admin();
                SortedHistory sorted = new SortedHistory(cluster, bundle, settings, activity, (record, reason) -> {})) {
            Inputs inputs = Inputs.describe(admin, bundle.topics());
            List<Stretch> history = Stretch.of(admin, inputs.partitions());
            records = history.stream().mapToLong(Stretch::length).sum();
            Lineage lineage = new Lineage(inputs.topics(), bundle.embeddings());
            String trimmedStarts = Inputs.trimmedStarts(history, bundle.acceptTrimmedTopics());
            OutputClaim.claim(
                    store, new BundleIdentity(UUID.randomUUID().toString(), lineage, settings.until(), trimmedStarts));

            SortedBlocks blocks = sorted.sort(history, pool);
            inputs.verify(admin, bundle.topics());

            RootCommitter root = bundle.rootManifest() ? new RootCommitter(store, pool) : null;
            Rebuild work = new Rebuild(
                    store,
                    bundle.policy(lineage, true),
                    blocks,
                    settings.untilMillis(),
                    root,
                    activity,
                    unseen::remove);
            rebuild = work;
            Commits.await(CompletableFuture.allOf(Stream.generate(() -> CompletableFuture.runAsync(work::work, pool))
                    .limit(writers)
                    .toArray(CompletableFuture<?>[]::new)));
            work.updateRoot(0);
        } finally {
            pool.shutdown();
        }
    }

    public Activity activity() {
        return activity;
    }

    /** About how many records there are to read. */
    public long records() {
        return records;
    }

    public boolean isPublishing() {
        return rebuild != null;
    }

    /** What the blocks that are done so far hold. */
    public Totals totals() {
        Rebuild work = rebuild;
        return work == null ? Totals.NONE : work.totals();
    }

    /** How many blocks were left alone because another writer had published a later history of them. */
    public long newerBlocks() {
        Rebuild work = rebuild;
        return work == null ? 0 : work.newer();
    }

    /** The blocks that were asked for and of which the history has nothing. */
    public Set<String> blocksWithoutEvents() {
        return Set.copyOf(unseen);
    }
}
