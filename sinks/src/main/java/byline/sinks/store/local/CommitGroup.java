package byline.sinks.store.local;

import byline.sinks.store.StoreException;
import byline.sinks.store.Upload.Swap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** Commits that share their waits for the disk. Each still succeeds or fails alone. */
final class CommitGroup {
    private final Root root;
    private final Durability durability;
    private final List<PendingSwap> renamed = new ArrayList<>();
    private final List<PendingSwap> busy = new ArrayList<>();
    private final List<Runnable> completions = new ArrayList<>();

    CommitGroup(Root root, Durability durability) {
        this.root = root;
        this.durability = durability;
    }

    /** Makes the commits' files durable, and returns the commits for which that worked. */
    List<PendingSwap> flush(List<PendingSwap> swaps) {
        Set<Path> all = new HashSet<>();
        swaps.forEach(swap -> all.addAll(swap.unflushed()));
        Map<Path, IOException> failures = durability.forceAll(all);
        List<PendingSwap> flushed = new ArrayList<>();
        for (PendingSwap swap : swaps) {
            swap.unflushed().stream()
                    .flatMap(
                            file -> Stream.ofNullable(failures.get(file)).map(e -> DiskErrors.cannot("write", file, e)))
                    .findFirst()
                    .ifPresentOrElse(failure -> fail(swap, failure), () -> flushed.add(swap));
        }
        return flushed;
    }

    /** Swaps, makes the renames durable, and returns the commits whose lock another process holds. */
    List<PendingSwap> swap(List<PendingSwap> flushed) {
        int tried = 0;
        try (SwapLock lock = new SwapLock(root)) {
            for (; tried < flushed.size(); tried++) {
                swap(lock, flushed.get(tried));
            }
        } catch (IOException e) {
            StoreException failure = DiskErrors.cannot("lock", root.lockFile(), e);
            flushed.subList(tried, flushed.size()).forEach(swap -> fail(swap, failure));
        }
        flushRenames();
        return busy;
    }

    private void swap(SwapLock lock, PendingSwap swap) {
        try {
            switch (lock.swap(swap.target(), swap.tag(), swap.replacement())) {
                case SWAPPED -> renamed.add(swap);
                case MISMATCH -> end(swap, Swap.REFUSED);
                case BUSY -> busy.add(swap);
            }
        } catch (IOException e) {
            // A network file system can report an error for a rename that it made.
            if (swap.replacement().toFile().exists()) {
                fail(swap, DiskErrors.cannot("replace", swap.target(), e));
            } else {
                endUnknown(swap, e);
            }
        }
    }

    private void flushRenames() {
        Set<Path> folders = new HashSet<>();
        renamed.forEach(swap -> folders.add(Root.parent(swap.target())));
        Map<Path, IOException> failures = durability.forceAll(folders);
        for (PendingSwap swap : renamed) {
            IOException failure = failures.get(Root.parent(swap.target()));
            if (failure == null) {
                end(swap, Swap.DONE);
            } else {
                endUnknown(swap, failure);
            }
        }
    }

    private void endUnknown(PendingSwap swap, IOException cause) {
        LoggerFactory.getLogger(CommitGroup.class)
                .warn(DiskErrors.cannot("confirm", swap.target(), cause).getMessage());
        end(swap, Swap.UNKNOWN);
    }

    private void end(PendingSwap swap, Swap outcome) {
        completions.add(() -> swap.outcome().complete(outcome));
    }

    void fail(PendingSwap swap, StoreException failure) {
        completions.add(() -> swap.outcome().completeExceptionally(failure));
    }

    /** Tells the callers. Their code runs in this call. */
    void complete() {
        completions.forEach(Runnable::run);
    }
}
