package byline.sinks.commit;

import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetManifest.Retirement;
import byline.sinks.manifest.GenerationFolder;
import byline.sinks.manifest.ManifestException;
import byline.sinks.store.ObjectStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds and removes a dataset's garbage. An attempt commits only against the generation before its own, so a file in a
 * folder at or below the current generation that the manifest neither names nor has lately retired is never named again.
 */
public final class BlockSweeper {
    /**
     * What can go now.
     *
     * @param nextDue when the next retired file outlives the grace period, if any is waiting
     * @param generation the dataset's, or 0 if it has no manifest
     */
    public record Garbage(List<String> paths, @Nullable Instant nextDue, long generation) {}

    private final ObjectStore store;
    private final Duration grace;
    private final Clock clock;

    public BlockSweeper(ObjectStore store, Duration grace, Clock clock) {
        this.store = store;
        this.grace = grace;
        this.clock = clock;
    }

    /** Deletes the garbage, and returns it. */
    public Garbage sweep(String dataset) throws ManifestException {
        Garbage garbage = find(dataset);
        if (!garbage.paths.isEmpty()) {
            store.delete(garbage.paths);
        }
        return garbage;
    }

    /** A dataset without a manifest has no garbage: any attempt at its first generation can still commit. */
    public Garbage find(String dataset) throws ManifestException {
        Instant now = clock.instant();
        // Files first: a repair can start the generations again, and an older manifest would condemn its files.
        List<String> files = generationFiles(store, dataset);
        Optional<StoredManifest> stored = StoredManifest.read(store, dataset);
        if (stored.isEmpty()) {
            return new Garbage(List.of(), null, 0);
        }
        DatasetManifest manifest = stored.get().parse();
        Set<String> kept = new HashSet<>();
        manifest.files().forEach(file -> kept.add(file.path()));
        Instant nextDue = null;
        for (Retirement retirement : manifest.retiredAsOf(stored.get().modified())) {
            Instant due = retirement.at().plus(grace);
            if (!due.isBefore(now)) {
                kept.addAll(retirement.paths());
                nextDue = nextDue == null || due.isBefore(nextDue) ? due : nextDue;
            }
        }
        List<String> garbage = files.stream()
                .filter(file -> !kept.contains(file))
                .filter(file -> GenerationFolder.generationOf(file).orElseThrow() <= manifest.generation())
                .map(file -> dataset + "/" + file)
                .toList();
        return new Garbage(garbage, nextDue, manifest.generation());
    }

    /** The files in a dataset's folder that Byline wrote, relative to that folder. */
    static List<String> generationFiles(ObjectStore store, String dataset) {
        try (Stream<String> paths = store.list(dataset)) {
            return paths.map(path -> path.substring(dataset.length() + 1))
                    .filter(path -> GenerationFolder.generationOf(path).isPresent())
                    .toList();
        }
    }
}
