package byline.sinks.commit;

import byline.sinks.commit.BlockSweeper.Garbage;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.GenerationFolder;
import byline.sinks.manifest.ManifestException;
import byline.sinks.store.InFlight;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.UnfinishedWrite;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sweeps every dataset of a bundle, and the writes that were left unfinished. It is safe beside any writer. */
public final class BundleSweeper {
    /** Hears what a sweep does, from several threads. In a dry run it hears the same, and nothing is removed. */
    public interface Listener {
        void swept(String dataset, Garbage garbage);

        void discarded(UnfinishedWrite write);

        /** A dataset is {@code faulty} if someone should look at it, and not if it is simply another program's. */
        void leftAlone(String reason, boolean faulty);
    }

    /** However short the grace period, a write that could still commit gets this long. */
    private static final Duration LEAST_TIME_TO_WRITE = Duration.ofHours(1);

    private static final int DATASETS_IN_FLIGHT = 256;

    private final ObjectStore store;
    private final BlockSweeper blocks;
    private final Duration timeToWrite;
    private final Clock clock;
    private final boolean dryRun;
    private final Listener listener;

    public BundleSweeper(ObjectStore store, Duration grace, Clock clock, boolean dryRun, Listener listener) {
        this.store = store;
        this.blocks = new BlockSweeper(store, grace, clock);
        this.timeToWrite = grace.compareTo(LEAST_TIME_TO_WRITE) > 0 ? grace : LEAST_TIME_TO_WRITE;
        this.clock = clock;
        this.dryRun = dryRun;
        this.listener = listener;
    }

    /** Goes on past a dataset that is at fault, and stops when the store is away. */
    public void sweep(Executor threads) {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        try (InFlight inFlight = new InFlight(DATASETS_IN_FLIGHT);
                Stream<String> datasets = store.folders()) {
            datasets.takeWhile(dataset -> failure.get() == null)
                    .forEach(dataset -> inFlight.admit(
                            1,
                            CompletableFuture.runAsync(() -> sweep(dataset), threads)
                                    .exceptionally(thrown -> {
                                        failure.compareAndSet(null, thrown);
                                        return null;
                                    })));
        }
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw Commits.unwrap(thrown);
        }
        discardUnfinishedWrites();
    }

    private void sweep(String dataset) {
        try {
            Garbage garbage = dryRun ? blocks.find(dataset) : blocks.sweep(dataset);
            if (garbage.generation() > 0) {
                listener.swept(dataset, garbage);
            }
        } catch (ManifestException e) {
            String advice = e.isDamaged() ? "; byline replay repairs it" : "";
            listener.leftAlone(
                    store.uri(DatasetName.manifestPath(dataset)) + " " + e.getMessage() + advice, e.isDamaged());
        } catch (StoreException e) {
            if (e.isPassing()) {
                throw e;
            }
            listener.leftAlone(String.valueOf(e.getMessage()), true);
        }
    }

    private void discardUnfinishedWrites() {
        Instant stale = clock.instant().minus(timeToWrite);
        try (Stream<UnfinishedWrite> writes =
                store.unfinishedWrites(path -> generationOf(path).isPresent())) {
            writes.filter(write -> isAbandoned(write, stale)).forEach(write -> {
                if (!dryRun) {
                    write.discard().run();
                }
                listener.discarded(write);
            });
        }
    }

    private boolean isAbandoned(UnfinishedWrite write, Instant stale) {
        int slash = write.path().indexOf('/');
        try {
            long current = slash < 0
                    ? 0
                    : blocks.find(write.path().substring(0, slash)).generation();
            return write.started().isBefore(stale) || generationOf(write.path()).orElse(Long.MAX_VALUE) <= current;
        } catch (ManifestException _) {
            return false;
        }
    }

    private static OptionalLong generationOf(String path) {
        int slash = path.indexOf('/');
        return slash < 0 ? OptionalLong.empty() : GenerationFolder.generationOf(path.substring(slash + 1));
    }
}
