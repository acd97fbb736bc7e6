package byline.sinks.validate;

import byline.sinks.read.ColumnView;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.read.Keys;
import byline.sinks.table.Table;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules for the small tables, which all refer to signatures. */
final class SeedRules {
    private static final int UNSEEDED = 0;

    private record Pair(int first, int second) {}

    private final Format format;
    private final Keys views = new Keys();
    private @Nullable Keys signatures;
    /** For each signature, its cluster's number plus one. */
    private int[] clusterOf = {};

    /** False while there is a table of seeds that has not been read to its end. */
    private boolean seedsKnown;

    SeedRules(Format format, boolean hasSeeds) {
        this.format = format;
        this.seedsKnown = !hasSeeds;
        List.of("auto", "full", "initial_only").forEach(views::add);
    }

    void signatures(Keys ids) {
        signatures = ids;
        clusterOf = new int[ids.size()];
    }

    /** The signatures' ids, unless their table could not be read. */
    Optional<Keys> signatures() {
        return Optional.ofNullable(signatures);
    }

    void seeds(TableScan scan) {
        ColumnView cluster = scan.reader().column("cluster_id");
        Keys clusters = new Keys();
        BitSet seen = new BitSet();
        while (scan.next()) {
            for (int row = 0; row < scan.rows(); row++) {
                int signature = uniqueSignature(scan, row, seen);
                scan.isFilled(cluster, row);
                if (signature != Keys.ABSENT) {
                    clusterOf[signature] = Keys.number(clusters.add(cluster, row)) + 1;
                }
            }
        }
        seedsKnown = true;
    }

    void altered(TableScan scan) {
        BitSet seen = new BitSet();
        while (scan.next()) {
            for (int row = 0; row < scan.rows(); row++) {
                int signature = uniqueSignature(scan, row, seen);
                if (signature != Keys.ABSENT && seedsKnown && clusterOf[signature] == UNSEEDED) {
                    scan.fault(scan.reader().column(0), row, "is not in " + Table.CLUSTER_SEEDS.key());
                }
            }
        }
    }

    void queries(TableScan scan) {
        ColumnView view = scan.reader().column("query_view");
        BitSet seen = new BitSet();
        while (scan.next()) {
            for (int row = 0; row < scan.rows(); row++) {
                uniqueSignature(scan, row, seen);
                if (!view.isNull(row) && views.find(view, row) == Keys.ABSENT) {
                    scan.fault(view, row, "is none of auto, full and initial_only");
                }
            }
        }
    }

    /** Disallowed pairs, which have no direction, or exclusions, which have. */
    void pairs(TableScan scan) {
        boolean directed = scan.table() == Table.PROFILE_EXCLUSIONS;
        Set<Pair> seen = new HashSet<>();
        while (scan.next()) {
            for (int row = 0; row < scan.rows(); row++) {
                int left = scan.reference(scan.reader().column(0), row, signatures, Table.SIGNATURES);
                int right = scan.reference(scan.reader().column(1), row, signatures, Table.SIGNATURES);
                if (left == Keys.ABSENT || right == Keys.ABSENT) {
                    continue;
                }
                if (left == right) {
                    pairFault(scan, row, "is a signature with itself");
                } else if (!seen.add(directed || left < right ? new Pair(left, right) : new Pair(right, left))) {
                    pairFault(scan, row, "is repeated");
                } else if (format == Format.S2AND_1
                        && clusterOf[left] != UNSEEDED
                        && clusterOf[left] == clusterOf[right]) {
                    pairFault(scan, row, "lies within one seed cluster");
                }
            }
        }
    }

    private static void pairFault(TableScan scan, int row, String problem) {
        scan.fault(
                row,
                "the pair " + Fault.quote(scan.reader().column(0).text(row)) + ", "
                        + Fault.quote(scan.reader().column(1).text(row)) + " " + problem);
    }

    private int uniqueSignature(TableScan scan, int row, BitSet seen) {
        ColumnView id = scan.reader().column(0);
        int signature = scan.reference(id, row, signatures, Table.SIGNATURES);
        if (signature == Keys.ABSENT) {
            return signature;
        }
        if (seen.get(signature)) {
            scan.fault(id, row, "is repeated");
            return Keys.ABSENT;
        }
        seen.set(signature);
        return signature;
    }
}
