package byline.topology.explain;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The time from {@code since}, inclusive, to {@code until}, exclusive. A null end is open. */
public record Period(@Nullable Instant since, @Nullable Instant until) {
    boolean contains(long millis) {
        Instant time = Instant.ofEpochMilli(millis);
        return (since == null || !time.isBefore(since)) && (until == null || time.isBefore(until));
    }
}
