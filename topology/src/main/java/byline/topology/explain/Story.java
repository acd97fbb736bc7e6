package byline.topology.explain;

import byline.serdes.check.EntityKind;
import byline.serdes.event.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the topics say of one entity.
 *
 * @param otherId the second signature of a pair
 * @param reason what a withheld entity waits for, or what keeps it back
 * @param events the winner and the latest of the others, oldest first
 */
public record Story(
        EntityKind kind,
        String id,
        @Nullable String otherId,
        State state,
        @Nullable String reason,
        long eventCount,
        List<Entry> events) {

    /** Where an entity stands, in a bundle that has caught up with the topics. */
    public enum State {
        PUBLISHED,
        WITHHELD,
        DELETED,
        /** It has no valid event. */
        MISSING
    }

    /** Why an event won or lost. */
    public enum Outcome {
        WON_ALONE("won: it is the only event"),
        WON_BY_VERSION("won: it has the highest version"),
        WON_BY_TIME("won: none has a higher version, and it is the latest of its equals"),
        LOST_UNVERSIONED("lost: it has no version, and the winner has one"),
        LOST_BY_VERSION("lost: the winner has a higher version"),
        LOST_BY_TIME("lost: the winner is later");

        private final String explanation;

        Outcome(String explanation) {
            this.explanation = explanation;
        }

        public String explanation() {
            return explanation;
        }
    }

    /**
     * One event.
     *
     * @param origin has the time of the event's stamp
     * @param inBundle whether the block's published generation has taken it into account
     */
    public record Entry(Origin origin, Outcome outcome, boolean inBundle, Event event) {}
}
