package byline.topology.explain;

import byline.serdes.check.EntityKind;
import byline.serdes.event.Event;
import byline.topology.block.Entity;
import byline.topology.replay.BlockHistory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One entity's events, judged twice.
 *
 * @param winner the event that wins now
 * @param rightful the event that would win had the period never been, or null if the period has them all
 */
record Contest(EntityKind kind, Entity winner, @Nullable Entity rightful) {
    /** Passes the contest of each entity of a kind, holding one at a time. */
    static void scan(BlockHistory block, EntityKind kind, Period period, Consumer<Contest> contests) {
        Contest[] open = new Contest[1];
        block.scanEvents(kind, passing -> {
            Entity event = passing.copy();
            Entity outside = period.contains(event.stamp().time()) ? null : event;
            if (open[0] != null && open[0].winner.id().equals(event.id())) {
                open[0] = open[0].with(event, outside != null);
                return;
            }
            if (open[0] != null) {
                contests.accept(open[0]);
            }
            open[0] = new Contest(kind, event, outside);
        });
        if (open[0] != null) {
            contests.accept(open[0]);
        }
    }

    /** Whether the period has no part in the outcome. */
    boolean isUntouched() {
        return rightful != null && rightful.stamp().equals(winner.stamp());
    }

    /** Whether the entity says something else than it would have. */
    boolean isChanged() {
        return rightful == null ? !winner.isDeleted() : !rightful.saysSameAs(winner);
    }

    boolean shouldExist() {
        return rightful != null && !rightful.isDeleted();
    }

    /** Says what the rightful event said. It has the winner's version, the least that can win, and wins by being later. */
    Event restoration() {
        return rightful == null ? deletion() : Events.of(kind, rightful).withVersion(winner.versionOrNull());
    }

    Event deletion() {
        return Events.of(kind, winner).asDelete().withVersion(winner.versionOrNull());
    }

    private Contest with(Entity event, boolean outside) {
        return new Contest(
                kind,
                event.beats(winner) ? event : winner,
                outside && (rightful == null || event.beats(rightful)) ? event : rightful);
    }
}
