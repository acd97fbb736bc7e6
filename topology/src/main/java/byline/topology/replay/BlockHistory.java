package byline.topology.replay;

import byline.serdes.check.EntityKind;
import byline.topology.block.Entity;
import byline.topology.block.Snapshot;
import java.util.function.Consumer;

/** A snapshot that still has every event, and that can be scanned any number of times. */
public interface BlockHistory extends Snapshot {
    /** Passes the events of a kind unmerged, in the order of their ids. An event is valid only during its call. */
    void scanEvents(EntityKind kind, Consumer<Entity> events);
}
