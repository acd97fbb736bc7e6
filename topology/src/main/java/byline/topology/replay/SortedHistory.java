package byline.topology.replay;

import byline.serdes.check.BadRecordException;
import byline.serdes.check.EventChecker;
import byline.serdes.registry.SchemaRegistry;
import byline.sinks.commit.Commits;
import byline.topology.block.Id;
import byline.topology.block.ScratchFile;
import byline.topology.cluster.Cluster;
import byline.topology.history.HistoryReader;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads the topics' valid events into scratch files, sorted by block, in bounded memory. Closing frees the files. */
public final class SortedHistory implements AutoCloseable {
    static final int MAX_READERS = 8;

    /** The memory that all readers together fill before they write a run. */
    private static final long SORT_MEMORY = 64 << 20;

    private final Cluster cluster;
    private final BundleSettings bundle;
    private final ReplaySettings settings;
    private final Activity activity;
    private final BiConsumer<ConsumerRecord<byte[], byte[]>, BadRecordException> refused;
    private final List<ScratchFile> scratch = new ArrayList<>();
    private volatile boolean failed;

    /** {@code refused} gets each record of the wanted blocks that breaks a rule, from several threads. */
    public SortedHistory(
            Cluster cluster,
            BundleSettings bundle,
            ReplaySettings settings,
            Activity activity,
            BiConsumer<ConsumerRecord<byte[], byte[]>, BadRecordException> refused) {
        this.cluster = cluster;
        this.bundle = bundle;
        this.settings = settings;
        this.activity = activity;
        this.refused = refused;
    }

    /** Sorts the history, and passes its blocks in the order of their keys. They can be scanned until this is closed. */
    public void forEachBlock(List<Stretch> history, Consumer<BlockHistory> blocks) {
        ExecutorService pool = Threads.pool("sort", MAX_READERS);
        try {
            SortedBlocks sorted = sort(history, pool);
            for (List<Segment> segments = sorted.next(); !segments.isEmpty(); segments = sorted.next()) {
                blocks.accept(new SortedSnapshot(segments, bundle.embeddings(), settings.untilMillis()));
            }
        } finally {
            pool.shutdown();
        }
    }

    @Override
    public void close() {
        scratch.forEach(ScratchFile::close);
    }

    SortedBlocks sort(List<Stretch> history, ExecutorService pool) {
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
            Sorter sorter = new Sorter(bundle.topics().inputs(), blocks, checker, runs, activity, refused);
            readers.add(CompletableFuture.supplyAsync(() -> read(share, sorter), pool));
        }
        Commits.await(CompletableFuture.allOf(readers.toArray(CompletableFuture<?>[]::new)));
        return new SortedBlocks(
                readers.stream().flatMap(reader -> reader.join().stream()).toList());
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
