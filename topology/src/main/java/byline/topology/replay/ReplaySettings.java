package byline.topology.replay;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which part of the history to rebuild.
 *
 * @param until leaves out the events whose stamp has this time or a later one
 * @param blocks empty for all
 * @param scratch a folder with room for the topics' bytes, uncompressed
 */
public record ReplaySettings(@Nullable Instant until, Set<String> blocks, Path scratch) {
    long untilMillis() {
        // A timestamp is a whole millisecond, so a cut within one falls at its end.
        return until == null ? Long.MAX_VALUE : until.plusNanos(999_999).toEpochMilli();
    }
}
