package byline.sinks.pull;

import byline.sinks.read.Dataset;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a copy says of where it came from.
 *
 * @param folder the source's folder, or empty for a merge
 * @param snapshot identifies the exact input
 * @param trusted whether the rows are known to meet the rules of the copy's format
 */
record Origin(
        String folder,
        @Nullable String block,
        long generation,
        String snapshot,
        Instant generatedAt,
        Optional<Extras.NameCounts> nameCounts,
        boolean trusted) {

    static Origin of(Dataset source, Extras extras) {
        return new Origin(
                source.folder().location(""),
                source.block().orElse(null),
                source.generation(),
                source.manifest().value("source_snapshot") instanceof String snapshot
                        ? snapshot
                        : "sha256:" + source.manifestSha256(),
                generatedAt(source).orElseGet(extras.clock::instant),
                extras.nameCounts(source),
                fitsFormat(source, extras));
    }

    /** A live block's rows suit both formats. Any other dataset is known to suit only its own. */
    static boolean fitsFormat(Dataset source, Extras extras) {
        return source.block().isPresent() || source.format() == extras.options.format();
    }

    private static Optional<Instant> generatedAt(Dataset source) {
        try {
            return source.manifest().value("generated_at") instanceof String time
                    ? Optional.of(Instant.parse(time))
                    : Optional.empty();
        } catch (DateTimeException _) {
            return Optional.empty();
        }
    }
}
