package byline.topology.replay;

import byline.serdes.check.EventChecker;
import byline.serdes.registry.SchemaRegistry;
import byline.sinks.commit.Commits;
import byline.sinks.commit.OutputClaim;
import byline.sinks.commit.RootCommitter;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.Lineage;
import byline.sinks.store.ObjectStore;
import byline.topology.block.Id;
import byline.topology.block.ScratchFile;
import byline.topology.block.Totals;
import byline.topology.cluster.Cluster;
import byline.topology.history.HistoryReader;
import byline.topology.history.Inputs;
import byline.topology.history.Stretch;
import byline.topology.publish.Activity;
import byline.topology.publish.BundleSettings;
import byline.topology.publish.Threads;
import byline.topology.replay.RunWriter.Run;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/** One rebuild: read all that the topics hold now, then publish each block once. It can be run again after any failure. */
public final class Replay {
    /** The memory that all readers together fill before they write a run. */
    private static final long SORT_MEMORY = 64 << 20;

    private static final int MAX_READERS = 8;

    private final Cluster cluster;
    private final BundleSettings bundle;
    private final ReplaySettings settings;
    private final ObjectStore store;
    private final Activity activity = new Activity();
    private final List<ScratchFile> scratch = new ArrayList<>();
    private final Set<String> unseen = ConcurrentHashMap.newKeySet();
    private volatile long records;
    private volatile @Nullable Rebuild rebuild;
    private volatile boolean failed;

    public Replay(Cluster cluster, BundleSettings bundle, ReplaySettings settings, ObjectStore store) {
        this.cluster = cluster;
        this.bundle = bundle;
        this.settings = settings;
        this.store = store;
        unseen.addAll(settings.blocks());
    }

    public void run() {
        int writers = Threads.writersFor(store);
        ExecutorService pool = Threads.pool("replay", 2 * Math.max(writers, MAX_READERS));
        try (Admin admin = cluster.admin()) {
            Inputs inputs = Inputs.describe(admin, bundle.topics());
            List<Stretch> history = Stretch.of(admin, inputs.partitions());
            records = history.stream().mapToLong(Stretch::length).sum();
            Lineage lineage = new Lineage(inputs.topics(), bundle.embeddings());
            String trimmedStarts = Inputs.trimmedStarts(history, bundle.acceptTrimmedTopics());
            OutputClaim.claim(
                    store, new BundleIdentity(UUID.randomUUID().toString(), lineage, settings.until(), trimmedStarts));

            SortedBlocks blocks = new SortedBlocks(sort(history, pool));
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
            scratch.forEach(ScratchFile::close);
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

    private List<Run> sort(List<Stretch> history, ExecutorService pool) {
        SchemaRegistry registry = cluster.registry();
        Set<Id> blocks = settings.blocks().stream()
                .map(block -> Id.of(block.getBytes(StandardCharsets.UTF_8)))
                .collect(Collectors.toSet());
        List<List<Stretch>> shares = share(history, Math.min(Threads.CORES, MAX_READERS));
        List<CompletableFuture<List<Run>>> readers = new ArrayList<>();
        for (List<Stretch> share : shares) {
            ScratchFile file = new ScratchFile(settings.scratch());
            scratch.add(file);
            RunWriter runs = new RunWriter(file, SORT_MEMORY / shares.size(), settings.untilMillis());
            EventChecker checker = new EventChecker(registry, bundle.acceptedVectors());
            Sorter sorter = new Sorter(bundle.topics().inputs(), blocks, checker, runs, activity);
            readers.add(CompletableFuture.supplyAsync(() -> read(share, sorter), pool));
        }
        Commits.await(CompletableFuture.allOf(readers.toArray(CompletableFuture<?>[]::new)));
        return readers.stream().flatMap(reader -> reader.join().stream()).toList();
    }

    private List<Run> read(List<Stretch> share, Sorter sorter) {
        try (HistoryReader reader = new HistoryReader(cluster)) {
            reader.read(share, record -> {
                sorter.accept(record);
                if (failed) {
                    reader.stop();
                }
            });
            return sorter.runs().finish();
        } catch (RuntimeException | Error e) {
            failed = true;
            throw e;
        }
    }

    /** Deals whole partitions out to the readers, the longest first, each to the reader with the least so far. */
    private static List<List<Stretch>> share(List<Stretch> history, int readers) {
        List<List<Stretch>> shares =
                Stream.<List<Stretch>>generate(ArrayList::new).limit(readers).toList();
        long[] loads = new long[readers];
        history.stream()
                .filter(stretch -> stretch.length() > 0)
                .sorted(Comparator.comparingLong(Stretch::length).reversed())
                .forEach(stretch -> {
                    int least = 0;
                    for (int reader = 1; reader < readers; reader++) {
                        least = loads[reader] < loads[least] ? reader : least;
                    }
                    shares.get(least).add(stretch);
                    loads[least] += stretch.length();
                });
        return shares.stream().filter(share -> !share.isEmpty()).toList();
    }
}
