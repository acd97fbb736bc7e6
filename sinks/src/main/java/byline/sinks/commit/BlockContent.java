package byline.sinks.commit;

import byline.sinks.manifest.Coverage;
import byline.sinks.table.Table;
import java.util.Set;

/** A block as of one moment, ready to be published. */
public interface BlockContent {
    String block();

    Coverage coverage();

    /** The tables that later events may have changed since this block stood at an earlier coverage. */
    Set<Table> changedSince(Coverage earlier);

    /** Writes at least the wanted tables, and reports what is withheld from those that it writes. */
    void write(Set<Table> wanted, TableSink sink);

    /** Called between the pieces of a large file. It may wait, to let more urgent work by. */
    default void giveWay() {}
}
