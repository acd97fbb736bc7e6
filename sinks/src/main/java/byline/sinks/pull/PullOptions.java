package byline.sinks.pull;

import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.RootManifest;
import byline.sinks.manifest.SpecFields;
import byline.sinks.read.Dataset;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to pull, and in what shape.
 *
 * @param blocks empty for all
 * @param merge the name of the one dataset that the blocks become
 * @param clusters an answer key
 */
public record PullOptions(
        Path to,
        List<String> blocks,
        Format format,
        boolean incremental,
        boolean seeds,
        boolean tar,
        @Nullable String merge,
        @Nullable Path nameCountsIndex,
        @Nullable Path clusters) {
    private static final List<String> RESERVED =
            List.of(RootManifest.PATH, BundleIdentity.PATH, SpecFields.NAME_COUNTS_INDEX);

    /** Throws an {@link IllegalArgumentException}, in the command line's words, for options that make no sense. */
    public PullOptions {
        if (merge != null && incremental) {
            throw new IllegalArgumentException(
                    "--merge cannot go with --incremental: an incremental prediction takes one block at a time");
        }
        if (merge != null && !isFolderName(merge)) {
            throw new IllegalArgumentException(
                    "--merge takes a plain folder name, and " + Fault.quote(merge) + " is none");
        }
    }

    static boolean isFolderName(String name) {
        return name.matches("[^./\\\\\\p{Cc}][^/\\\\\\p{Cc}]{0,199}") && !RESERVED.contains(name);
    }

    /** The tables that a copy takes from a source, papers before their authors. */
    List<Table> tablesOf(Dataset source) {
        List<Table> models = models(source.models());
        return Arrays.stream(Table.values())
                .filter(table -> table.isEmbedding() ? models.contains(table) : takes(table))
                .filter(table -> source.has(table) || Rows.addsExclusions(table, source, format))
                .toList();
    }

    private boolean takes(Table table) {
        if (table == Table.QUERY_SIGNATURES) {
            return seeds && !incremental && merge == null && format == Format.S2AND_0_51;
        }
        return seeds || table.isIndexed();
    }

    /** The embedding tables that a copy has, out of its source's. */
    List<Table> models(List<Table> offered) {
        return format == Format.S2AND_1 && offered.size() > 1 ? offered.subList(0, 1) : offered;
    }
}
