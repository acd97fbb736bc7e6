package byline.sinks.pull;

import byline.sinks.manifest.SpecFields;
import byline.sinks.read.Dataset;
import byline.sinks.read.Digest;
import byline.sinks.table.Sha256;
import byline.sinks.validate.NameCountsIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What all datasets of one pull share: its options, and the user's own files, checked before anything is fetched. */
final class Extras {
    /** A sound name-count index, and the size and digest of its manifest. */
    record NameCounts(Path folder, Digest manifest) {}

    final PullOptions options;
    final Clock clock;
    final Tally tally;
    final @Nullable Labels labels;
    private final Map<Path, NameCounts> indexes = new ConcurrentHashMap<>();

    private Extras(PullOptions options, Clock clock, Tally tally) {
        this.options = options;
        this.clock = clock;
        this.tally = tally;
        this.labels = options.clusters() == null ? null : Labels.read(options.clusters());
    }

    static Extras check(PullOptions options, Clock clock, Tally tally) {
        Extras extras = new Extras(options, clock, tally);
        extras.nameCounts();
        return extras;
    }

    /** The index that the user named. */
    Optional<NameCounts> nameCounts() {
        return Optional.ofNullable(options.nameCountsIndex()).map(this::checked);
    }

    /** The index that the user named, or else the source's own, if it is on this machine and of the copy's format. */
    Optional<NameCounts> nameCounts(Dataset source) {
        String listed = source.paths().get(SpecFields.NAME_COUNTS_INDEX);
        if (options.nameCountsIndex() != null
                || listed == null
                || source.format() != options.format()
                || source.folder().local().isEmpty()) {
            return nameCounts();
        }
        return source.folder()
                .outside(listed)
                .map(Path::of)
                .filter(Files::isDirectory)
                .map(this::checked);
    }

    /** Identifies a whole copy: the same recipe gives the same files. */
    String recipe(String sources, Optional<NameCounts> nameCounts, Path place) {
        List<Object> parts = List.of(
                sources,
                options.format(),
                options.incremental(),
                options.seeds(),
                options.tar(),
                labels == null ? "" : labels.sha256(),
                nameCounts
                        .map(index -> place.relativize(index.folder) + " " + index.manifest.sha256())
                        .orElse(""));
        return Sha256.of(parts.toString().getBytes(StandardCharsets.UTF_8));
    }

    private NameCounts checked(Path index) {
        return indexes.computeIfAbsent(index, folder -> {
            Digest manifest = NameCountsIndex.require(folder, options.format());
            try {
                return new NameCounts(folder.toRealPath(), manifest);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
