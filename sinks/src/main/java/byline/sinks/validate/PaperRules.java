package byline.sinks.validate;

import byline.sinks.read.ColumnView;
import byline.sinks.read.Dataset;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.read.Keys;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rules for papers and the three tables that refer to them. Memory follows the ids, not the author rows. */
final class PaperRules {
    private final Dataset dataset;
    private final Findings findings;
    private final BitSet cited = new BitSet();
    private @Nullable Keys papers;
    private int[] paperRows = {};
    private String papersFile = "";

    PaperRules(Dataset dataset, Findings findings) {
        this.dataset = dataset;
        this.findings = findings;
    }

    void papers(TableScan scan) {
        TableReader reader = scan.reader();
        ColumnView id = reader.column("paper_id");
        ColumnView year = reader.column("year");
        Optional<ColumnView> reliability = reader.float64("language_reliability");
        IntStream.Builder rows = IntStream.builder();
        Keys seen = new Keys();
        for (int first = 0; scan.next(); first += scan.rows()) {
            for (int row = 0; row < scan.rows(); row++) {
                if (scan.unique(id, row, seen) != Keys.ABSENT) {
                    rows.add(first + row);
                }
                if (!year.isNull(row) && year.int64(row) != (int) year.int64(row)) {
                    scan.fault(row, "year " + year.int64(row) + " is outside int32");
                }
            }
            if (dataset.format() == Format.S2AND_1) {
                checkLanguages(scan, reliability);
            }
        }
        papers = seen;
        paperRows = rows.build().toArray();
        papersFile = reader.file().location();
    }

    private static void checkLanguages(TableScan scan, Optional<ColumnView> reliability) {
        ColumnView language = scan.reader().column("predicted_language");
        ColumnView reliable = scan.reader().column("is_reliable");
        for (int row = 0; row < scan.rows(); row++) {
            boolean unset = reliability.isEmpty() || reliability.get().isNull(row);
            if (language.isNull(row) != unset || reliable.isNull(row) != unset) {
                scan.fault(row, "predicted_language, is_reliable and language_reliability must be all set or all null");
            }
        }
    }

    /** Returns the signatures' ids. */
    Keys signatures(TableScan scan) {
        ColumnView id = scan.reader().column("signature_id");
        ColumnView paper = scan.reader().column("paper_id");
        ColumnView block = scan.reader().column("author_block");
        boolean evaluated = dataset.paths().containsKey(Dataset.CLUSTERS);
        boolean hasBlocks = scan.reader().has("author_block");
        if (!hasBlocks && evaluated) {
            findings.add(scan.reader().file().location(), "has no column author_block, which evaluation needs");
        } else if (!hasBlocks) {
            findings.note("signatures has no author_block, so blocks cannot be told apart");
        }
        Keys seen = new Keys();
        while (scan.next()) {
            for (int row = 0; row < scan.rows(); row++) {
                scan.unique(id, row, seen);
                int number = scan.reference(paper, row, papers, Table.PAPERS);
                if (number != Keys.ABSENT) {
                    cited.set(number);
                }
                if (evaluated && hasBlocks && block.isNull(row)) {
                    scan.fault(row, "author_block is null, and evaluation needs it");
                }
            }
        }
        return seen;
    }

    void authors(TableScan scan) {
        ColumnView paper = scan.reader().column("paper_id");
        ColumnView position = scan.reader().column("position");
        ColumnView name = scan.reader().column("author_name");
        boolean older = dataset.format() == Format.S2AND_0_51;
        long[] highest = new long[paperRows.length];
        Arrays.fill(highest, Long.MIN_VALUE);
        BitSet authored = new BitSet();
        BitSet unordered = new BitSet();
        while (scan.next()) {
            int number = Keys.ABSENT;
            for (int row = 0; row < scan.rows(); row++) {
                if (number == Keys.ABSENT || !paper.repeats(row)) {
                    number = scan.reference(paper, row, papers, Table.PAPERS);
                    if (number != Keys.ABSENT) {
                        authored.set(number);
                    }
                }
                if (number != Keys.ABSENT && !position.isNull(row)) {
                    if (position.int64(row) > highest[number]) {
                        highest[number] = position.int64(row);
                    } else {
                        unordered.set(number);
                    }
                }
                if (older) {
                    scan.isFilled(name, row);
                }
            }
        }
        if (papers != null && !unordered.isEmpty()) {
            new RepeatedPositions(papers, unordered).report(scan.reader().file(), findings);
        }
        if (older) {
            authored.flip(0, paperRows.length);
            reportPapers(authored, "has no row in paper_authors");
        }
    }

    void vectors(TableScan scan, boolean complete) {
        ColumnView paper = scan.reader().column("paper_id");
        ColumnView vector = scan.reader().column("embedding");
        Keys seen = new Keys();
        BitSet lacking = (BitSet) cited.clone();
        while (scan.next()) {
            for (int row = 0; row < scan.rows(); row++) {
                if (scan.unique(paper, row, seen) != Keys.ABSENT && papers != null) {
                    int number = papers.find(paper, row);
                    if (number != Keys.ABSENT) {
                        lacking.clear(number);
                    } else if (dataset.isLive()) {
                        // S2AND overlooks such a vector, but Byline never publishes one.
                        scan.fault(paper, row, "is not in papers");
                    }
                }
                if (!vector.isNull(row) && !vector.isFinite(row)) {
                    scan.fault(paper, row, "has NaN or an infinity in its embedding");
                }
            }
        }
        if (complete) {
            reportPapers(lacking, "has no vector in " + scan.table().key());
        }
    }

    private void reportPapers(BitSet numbers, String problem) {
        for (int i = numbers.nextSetBit(0); papers != null && i >= 0; i = numbers.nextSetBit(i + 1)) {
            findings.add(new Fault(
                    papersFile, (long) paperRows[i], "paper_id " + Fault.quote(papers.text(i)) + " " + problem));
        }
    }
}
