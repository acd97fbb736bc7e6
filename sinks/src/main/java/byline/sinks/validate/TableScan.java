package byline.sinks.validate;

import byline.sinks.read.ColumnView;
import byline.sinks.read.Fault;
import byline.sinks.read.Keys;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import byline.sinks.table.BatchIndex;
import byline.sinks.table.Column;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over a table, which applies the rules that all tables share and works out what its index has to be. */
final class TableScan {
    private final TableReader reader;
    private final Findings findings;
    private final BatchIndex index = new BatchIndex();
    private final Set<OpenFile> checkedIndexes = new HashSet<>();

    TableScan(TableReader reader, Findings findings) {
        this.reader = reader;
        this.findings = findings;
    }

    TableReader reader() {
        return reader;
    }

    Table table() {
        return reader.table();
    }

    Layout layout() {
        return reader.layout();
    }

    BatchIndex index() {
        return index;
    }

    boolean isFirstToCheck(OpenFile indexFile) {
        return checkedIndexes.add(indexFile);
    }

    /** Moves to the next batch, or returns false after the last. */
    boolean next() {
        if (!reader.next()) {
            findings.countRows(reader.layout().rows());
            return false;
        }
        for (int i = 0; i < table().columns().size(); i++) {
            checkNulls(reader.column(i));
        }
        if (table().isIndexed()) {
            reader.addKeysTo(index);
        }
        return true;
    }

    int rows() {
        return reader.rows();
    }

    void fault(int row, String problem) {
        findings.add(reader.fault(row, problem));
    }

    /** Reports a text by its column and value, followed by what is wrong with it. */
    void fault(ColumnView texts, int row, String problem) {
        fault(row, texts.column().name() + " " + Fault.quote(texts.text(row)) + " " + problem);
    }

    /** Whether a text is there to be judged. An empty one is reported here, and a null has been already. */
    boolean isFilled(ColumnView texts, int row) {
        if (texts.isNull(row)) {
            return false;
        }
        if (texts.length(row) == 0) {
            fault(row, texts.column().name() + " is empty");
            return false;
        }
        return true;
    }

    /** Adds an id that has to be new, and returns its number, or {@link Keys#ABSENT} if it is at fault. */
    int unique(ColumnView ids, int row, Keys seen) {
        if (!isFilled(ids, row)) {
            return Keys.ABSENT;
        }
        int number = seen.add(ids, row);
        if (number < 0) {
            fault(ids, row, "is repeated");
        }
        return Math.max(number, Keys.ABSENT);
    }

    /** Looks up an id that has to be in another table, unless that table could not be read. */
    int reference(ColumnView ids, int row, @Nullable Keys known, Table other) {
        if (!isFilled(ids, row) || known == null) {
            return Keys.ABSENT;
        }
        int number = known.find(ids, row);
        if (number == Keys.ABSENT) {
            fault(ids, row, "is not in " + other.key());
        }
        return number;
    }

    private void checkNulls(ColumnView values) {
        Column column = values.column();
        boolean refusesNulls = column.required() && values.mayHaveNulls();
        boolean hasItems = column.type() == Column.Type.TEXT_LIST || column.type() == Column.Type.VECTOR;
        for (int row = 0; (refusesNulls || hasItems) && row < reader.rows(); row++) {
            if (values.isNull(row)) {
                if (refusesNulls) {
                    fault(row, column.name() + " is null");
                }
            } else if (hasItems && values.hasNullItem(row)) {
                fault(row, column.name() + " holds a null");
            }
        }
    }
}
