package byline.sinks.manifest;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The stretch of each source partition that holds the valid events of one block, as far as they have been read. */
public record Coverage(List<Span> spans) {
    /**
     * The offsets of a block's first and last valid events in one partition.
     *
     * @param topic the topic's place in the {@link Lineage}
     */
    public record Span(int topic, int partition, long first, long last) {}

    /** How one writer's history of a block stands to the history that is already published. */
    public enum Standing {
        SAME,
        /** All that is published and later events too. */
        AHEAD,
        /** All that is published and earlier events too, which the earlier writer no longer had. */
        FULLER,
        /** Not yet as far as what is published, in some partition. */
        BEHIND,
        /** Starts later than what is published, so it can never stand in for it. */
        PARTIAL
    }

    private static final Comparator<Span> ORDER =
            Comparator.comparingInt(Span::topic).thenComparingInt(Span::partition);

    public Coverage {
        spans = spans.stream().sorted(ORDER).toList();
    }

    public @Nullable Span span(int topic, int partition) {
        for (Span span : spans) {
            if (span.topic == topic && span.partition == partition) {
                return span;
            }
        }
        return null;
    }

    public Standing standingTo(Coverage published) {
        boolean behind = false;
        boolean fuller = false;
        for (Span theirs : published.spans) {
            Span ours = span(theirs.topic, theirs.partition);
            if (ours != null && ours.first > theirs.first) {
                return Standing.PARTIAL;
            }
            behind |= ours == null || ours.last < theirs.last;
            fuller |= ours != null && ours.first < theirs.first;
        }
        if (behind) {
            return Standing.BEHIND;
        }
        if (fuller) {
            return Standing.FULLER;
        }
        return spans.equals(published.spans) ? Standing.SAME : Standing.AHEAD;
    }
}
