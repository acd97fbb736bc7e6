package byline.sinks.commit;

import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;

/** Takes a block's tables. Several can be open at once, and a second thread may give the vectors. What is not given stays as it was published. */
public interface TableSink {
    TableWriter begin(Table table);

    void end(TableWriter writer);

    /** The SHA-256 of a table that every dataset has, as it was last given or published. */
    String digest(Table table);

    void withhold(Withheld reason, long count);
}
