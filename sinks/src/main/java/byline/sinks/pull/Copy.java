package byline.sinks.pull;

import byline.sinks.manifest.SpecFields;
import byline.sinks.read.ColumnView;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Keys;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A dataset that a pull has left in place. Its files are read only for what is asked. */
public final class Copy {
    /** The kind of prediction that a block needs. An incremental one needs at least one seed. */
    public enum Prediction {
        NONE,
        INCREMENTAL,
        FULL
    }

    /** What is left to predict in a block: its queries are the signatures without a seed. */
    public record Need(Prediction prediction, List<String> queries) {}

    private final Path folder;
    private final Supplier<Dataset> reading;
    private @Nullable Dataset dataset;

    Copy(Path folder, Supplier<Dataset> reading) {
        this.folder = folder;
        this.reading = reading;
    }

    public Path folder() {
        return folder;
    }

    public Dataset dataset() {
        if (dataset == null) {
            dataset = reading.get();
        }
        return dataset;
    }

    /** The absolute paths that a prediction takes: without the answer key, and without unselected embeddings. */
    public Map<String, Path> arrowPaths() {
        Map<String, Path> paths = new LinkedHashMap<>();
        for (Table table : Table.values()) {
            if (table != Table.SPECTER2) {
                path(table.key()).ifPresent(path -> paths.put(table.key(), path));
                path(Table.indexKey(table.key())).ifPresent(path -> paths.put(Table.indexKey(table.key()), path));
            }
        }
        path(SpecFields.NAME_COUNTS_INDEX).ifPresent(path -> paths.put(SpecFields.NAME_COUNTS_INDEX, path));
        return paths;
    }

    public Optional<Path> answerKey() {
        return path(Dataset.CLUSTERS);
    }

    public Optional<Path> archive() {
        return Optional.of(folder.resolve(Archive.pathFor(dataset().name())).normalize())
                .filter(Files::exists);
    }

    public Need need() {
        try (DatasetFiles files = dataset().open(any -> List.of(Table.SIGNATURES.key(), Table.CLUSTER_SEEDS.key()))) {
            Keys seeded = dataset().has(Table.CLUSTER_SEEDS) ? Rows.ids(files.table(Table.CLUSTER_SEEDS)) : new Keys();
            TableReader signatures = files.table(Table.SIGNATURES);
            ColumnView id = signatures.column(0);
            List<String> queries = new ArrayList<>();
            signatures.forEachRow(row -> {
                if (seeded.find(id, row) == Keys.ABSENT) {
                    queries.add(id.text(row));
                }
            });
            Prediction some = seeded.size() == 0 ? Prediction.FULL : Prediction.INCREMENTAL;
            return new Need(queries.isEmpty() ? Prediction.NONE : some, queries);
        }
    }

    private Optional<Path> path(String key) {
        return Optional.ofNullable(dataset().paths().get(key))
                .map(path -> folder.resolve(path).normalize());
    }
}
