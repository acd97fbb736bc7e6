package byline.topology.explain;

import byline.serdes.check.EntityKind;
import byline.serdes.event.Event;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import byline.topology.replay.BlockHistory;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The events that bring one block to where it would stand had a period never been, in the order to send them. */
final class BlockReversal {
    /** Takes an event, which works only if its timestamp is after {@code toBeat}. */
    interface Sink {
        void accept(Event event, long toBeat);
    }

    private final Sink sink;

    /** The assignments that should not exist. Only those can overrule a prediction, by their delete. */
    private final Map<Id, Contest> unassigned = new HashMap<>();

    private BlockReversal(Sink sink) {
        this.sink = sink;
    }

    static void write(BlockHistory block, Period period, Sink sink) {
        BlockReversal reversal = new BlockReversal(sink);
        // Assignments come before predictions among the kinds.
        for (EntityKind kind : EntityKind.values()) {
            Contest.scan(block, kind, period, reversal::undo);
        }
    }

    private void undo(Contest contest) {
        Id id = contest.winner().id();
        if (contest.kind() == EntityKind.ASSIGNMENT && !contest.shouldExist()) {
            unassigned.put(id, contest);
        }
        Contest assignment = contest.kind() == EntityKind.PREDICTION ? unassigned.get(id) : null;
        if (assignment != null && contest.shouldExist()) {
            undoPrediction(contest, assignment);
        } else if (contest.isChanged()) {
            sink.accept(contest.restoration(), contest.winner().stamp().time());
        }
    }

    /** A prediction and its assignment's delete must end in their rightful order, though what is sent now comes last. */
    private void undoPrediction(Contest prediction, Contest assignment) {
        Entity standing = prediction.winner();
        boolean overruled = assignment.isChanged() || standing.isOverruledBy(assignment.winner());
        long toBeat =
                Math.max(standing.stamp().time(), assignment.winner().stamp().time());
        if (!Objects.requireNonNull(prediction.rightful()).isOverruledBy(assignment.rightful())) {
            if (overruled || prediction.isChanged()) {
                sink.accept(prediction.restoration(), toBeat);
            }
        } else if (!prediction.isUntouched()) {
            // Sending the overruled prediction again would bring it back to life. A delete has the same effect as it
            // had.
            if (!standing.isDeleted()) {
                sink.accept(prediction.deletion(), toBeat);
            }
        } else if (!overruled) {
            sink.accept(assignment.restoration(), toBeat);
        }
    }
}
