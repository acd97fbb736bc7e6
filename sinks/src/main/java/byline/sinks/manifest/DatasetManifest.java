package byline.sinks.manifest;

import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One generation of a block's dataset. Paths are relative to the dataset's folder.
 *
 * @param attempt the folder of the attempt that committed this generation, which no other attempt shares
 * @param changedIn the generation in which each table last changed, or was left out for being empty
 * @param withheld the counts that are not zero
 * @param nameCountsIndex the user's name-count index, relative to the dataset's folder
 */
public record DatasetManifest(
        String block,
        long generation,
        String attempt,
        Instant generatedAt,
        Lineage lineage,
        Coverage coverage,
        Map<Table, TableFiles> tables,
        Map<Table, Long> changedIn,
        Map<Withheld, Long> withheld,
        List<Retirement> retired,
        @Nullable String nameCountsIndex) {

    /** An object that is written once. */
    public record DataFile(String path, long size, String sha256) {}

    /** A table, and its index if it has one. */
    public record TableFiles(DataFile table, @Nullable DataFile index, Layout layout) {
        public List<DataFile> files() {
            return index == null ? List.of(table) : List.of(table, index);
        }
    }

    /** The files that one generation stopped naming. Readers of the generation before may still need them. */
    public record Retirement(long generation, Instant at, List<String> paths) {}

    public long rows(Table table) {
        TableFiles files = tables.get(table);
        return files == null ? 0 : files.layout.rows();
    }

    /** Whether the root manifest lists this dataset. */
    public boolean hasSignatures() {
        return rows(Table.SIGNATURES) > 0;
    }

    public long unseededSignatures() {
        return rows(Table.SIGNATURES) - rows(Table.CLUSTER_SEEDS);
    }

    /** Papers that lack a vector of the selected model: all of them if there is no model. */
    public long papersWithoutVector() {
        List<Table> models = lineage.embeddings().models();
        return rows(Table.PAPERS) - (models.isEmpty() ? 0 : rows(models.getFirst()));
    }

    public long withheldRows() {
        return withheld.values().stream().mapToLong(Long::longValue).sum();
    }

    /** The tables that a reader of an earlier generation has to fetch again, or drop. */
    public List<Table> changedAfter(long earlierGeneration) {
        return changedIn.entrySet().stream()
                .filter(entry -> entry.getValue() > earlierGeneration)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** Every file that this generation names. */
    public List<DataFile> files() {
        List<DataFile> files = new ArrayList<>();
        tables.values().forEach(table -> files.addAll(table.files()));
        return files;
    }

    /**
     * The retirements, with this generation's own dated no earlier than the moment that it became {@code visible}: a
     * writer may stall for any time between writing a manifest and committing it.
     */
    public List<Retirement> retiredAsOf(Instant visible) {
        return retired.stream()
                .map(entry -> entry.generation == generation && entry.at.isBefore(visible)
                        ? new Retirement(generation, visible, entry.paths)
                        : entry)
                .toList();
    }
}
