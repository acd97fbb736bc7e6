package byline.sinks.pull;

import byline.sinks.read.ColumnView;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Format;
import byline.sinks.read.Keys;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** The two places where a copy's rows differ from its source's, since the generations say some things differently. */
final class Rows {
    /** The tables that a 0.51 copy's disallowed pairs follow from. */
    static final List<Table> BEHIND_DISALLOWS =
            List.of(Table.CLUSTER_SEED_DISALLOWS, Table.PROFILE_EXCLUSIONS, Table.CLUSTER_SEEDS);

    private static final Set<String> LANGUAGE_OVERRIDE = Set.of("predicted_language", "is_reliable");

    private Rows() {}

    /** 1.0 takes a language override only together with a third column, which is not among the declared ones. */
    static boolean dropsLanguages(Table table, Format format) {
        return table == Table.PAPERS && format == Format.S2AND_1;
    }

    /** 0.51 does not read exclusions, so it has to be told the same in disallowed pairs. */
    static boolean addsExclusions(Table table, Dataset source, Format format) {
        return table == Table.CLUSTER_SEED_DISALLOWS
                && format == Format.S2AND_0_51
                && source.has(Table.PROFILE_EXCLUSIONS)
                && source.has(Table.CLUSTER_SEEDS);
    }

    static void copy(TableReader reader, int row, TableWriter writer, Format format) {
        if (!dropsLanguages(reader.table(), format)) {
            reader.copyRow(row, writer);
            return;
        }
        for (int i = 0; i < reader.table().columns().size(); i++) {
            if (LANGUAGE_OVERRIDE.contains(reader.column(i).column().name())) {
                writer.missing();
            } else {
                reader.column(i).copy(row, writer);
            }
        }
    }

    /** Writes the disallowed pairs, and then each exclusion whose anchor is seeded and that is not one of them. */
    static void disallowsWithExclusions(DatasetFiles files, Function<Table, TableReader> tables, TableWriter writer) {
        Set<List<String>> written = new HashSet<>();
        if (files.dataset().has(Table.CLUSTER_SEED_DISALLOWS)) {
            TableReader disallows = tables.apply(Table.CLUSTER_SEED_DISALLOWS);
            disallows.forEachRow(row -> addPair(disallows, row, written, writer));
        }
        Keys seeded = ids(tables.apply(Table.CLUSTER_SEEDS));
        TableReader exclusions = tables.apply(Table.PROFILE_EXCLUSIONS);
        exclusions.forEachRow(row -> {
            if (seeded.find(exclusions.column(0), row) != Keys.ABSENT) {
                addPair(exclusions, row, written, writer);
            }
        });
    }

    /** The values of a table's first column. */
    static Keys ids(TableReader reader) {
        Keys ids = new Keys();
        ColumnView id = reader.column(0);
        reader.forEachRow(row -> ids.add(id, row));
        return ids;
    }

    private static void addPair(TableReader pairs, int row, Set<List<String>> written, TableWriter writer) {
        String left = Objects.requireNonNull(pairs.column(0).text(row));
        String right = Objects.requireNonNull(pairs.column(1).text(row));
        boolean ordered =
                Arrays.compareUnsigned(left.getBytes(StandardCharsets.UTF_8), right.getBytes(StandardCharsets.UTF_8))
                        < 0;
        List<String> pair = ordered ? List.of(left, right) : List.of(right, left);
        if (written.add(pair)) {
            pair.forEach(writer::text);
        }
    }
}
