package byline.sinks.validate;

import byline.sinks.read.ColumnView;
import byline.sinks.read.Fault;
import byline.sinks.read.Keys;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import java.nio.ByteBuffer;
import java.util.BitSet;

/** A second pass over the author rows of the papers whose positions do not rise, which alone can have one twice. */
final class RepeatedPositions {
    private final Keys papers;
    private final BitSet suspects;
    /** The usual positions take a bit each. */
    private final long[] low;

    private final Keys others = new Keys();
    private final ByteBuffer pair = ByteBuffer.allocate(Integer.BYTES + Long.BYTES);

    RepeatedPositions(Keys papers, BitSet suspects) {
        this.papers = papers;
        this.suspects = suspects;
        this.low = new long[papers.size()];
    }

    void report(OpenFile file, Findings findings) {
        TableReader reader = new TableReader(Table.PAPER_AUTHORS, file);
        ColumnView paper = reader.column("paper_id");
        ColumnView position = reader.column("position");
        reader.forEachRow(row -> {
            int number = papers.find(paper, row);
            if (number != Keys.ABSENT
                    && suspects.get(number)
                    && !position.isNull(row)
                    && !isNew(number, position.int64(row))) {
                findings.add(reader.fault(
                        row,
                        "position " + position.int64(row) + " of paper_id " + Fault.quote(paper.text(row))
                                + " is repeated"));
            }
        });
    }

    private boolean isNew(int paper, long position) {
        if (position < 0 || position >= Long.SIZE) {
            return others.add(pair.clear().putInt(paper).putLong(position).array(), 0, pair.capacity()) >= 0;
        }
        long before = low[paper];
        low[paper] |= 1L << position;
        return low[paper] != before;
    }
}
