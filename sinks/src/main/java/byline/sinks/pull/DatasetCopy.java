package byline.sinks.pull;

import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Format;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import byline.sinks.validate.Validation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Stages the copy of one dataset, fetching only what the earlier copy lacks. Byline's own files are held against their
 * digests. Another producer's dataset need not have any, so it is fetched whole and validated.
 */
final class DatasetCopy {
    private final Stage stage;
    private final Extras extras;
    private final Format format;

    DatasetCopy(Stage stage, Extras extras) {
        this.stage = stage;
        this.extras = extras;
        this.format = extras.options.format();
    }

    /** Returns false, with nothing staged, if the block has become empty meanwhile. */
    boolean make(Dataset first) {
        if (stage.keepAll(recipe(first))) {
            extras.tally.datasets.increment();
            extras.tally.unchanged.increment();
            return true;
        }
        try (DatasetFiles files = first.open(this::keysToFetch)) {
            Dataset source = files.dataset();
            if (source.isEmptyBlock()) {
                return false;
            }
            if (!source.isBylines()) {
                Validation.requireValid(files);
            }
            for (Table table : extras.options.tablesOf(source)) {
                place(files, table);
            }
            Completion completion = new Completion(stage, extras, extras.options.models(source.models()));
            if (takesAnswerKey(source)) {
                copy(files, Dataset.CLUSTERS, completion.answerKeyName(), Stage.UNKNOWN);
            }
            completion.finish(Origin.of(source, extras), recipe(source));
        }
        return true;
    }

    private String recipe(Dataset source) {
        return source.isBylines()
                ? extras.recipe(
                        source.manifestLocation() + source.manifestSha256(), extras.nameCounts(source), stage.place())
                : Stage.UNKNOWN;
    }

    private boolean takesAnswerKey(Dataset source) {
        return extras.labels == null && source.paths().containsKey(Dataset.CLUSTERS);
    }

    private List<String> keysToFetch(Dataset source) {
        if (!source.isBylines()) {
            return Validation.keysToCheck(source);
        }
        List<String> keys = new ArrayList<>();
        for (Table table : extras.options.tablesOf(source)) {
            String madeFrom = madeFrom(source, table);
            if (!stage.canKeep(table.fileName(), madeFrom)) {
                inputs(source, table).forEach(input -> source.keyOf(input).ifPresent(keys::add));
            }
            if (copiesIndex(source, table)
                    && !stage.canKeep(table.indexFileName(), Completion.indexMadeFrom(madeFrom, format))) {
                keys.add(Table.indexKey(source.keyOf(table).orElseThrow()));
            }
        }
        if (takesAnswerKey(source)) {
            keys.add(Dataset.CLUSTERS);
        }
        return keys;
    }

    private List<Table> inputs(Dataset source, Table table) {
        return Rows.addsExclusions(table, source, format) ? Rows.BEHIND_DISALLOWS : List.of(table);
    }

    private boolean dropsLanguages(Dataset source, Table table) {
        return source.format() != format && Rows.dropsLanguages(table, format);
    }

    private boolean copiesIndex(Dataset source, Table table) {
        return table.isIndexed()
                && source.format() == format
                && source.paths().containsKey(Table.indexKey(source.keyOf(table).orElseThrow()));
    }

    private String madeFrom(Dataset source, Table table) {
        if (!source.isBylines()) {
            return Stage.UNKNOWN;
        }
        List<String> parts = new ArrayList<>();
        for (Table input : inputs(source, table)) {
            String sha256 = source.keyOf(input)
                    .map(key -> Objects.toString(source.digest(key).sha256(), ""))
                    .orElse("none");
            if (sha256.isEmpty()) {
                return Stage.UNKNOWN;
            }
            parts.add(sha256);
        }
        return String.join(" ", parts) + (dropsLanguages(source, table) ? " without languages" : "");
    }

    private void place(DatasetFiles files, Table table) {
        Dataset source = files.dataset();
        String madeFrom = madeFrom(source, table);
        String key = source.keyOf(table).orElse(table.key());
        if (!stage.keep(table.fileName(), madeFrom)) {
            if (Rows.addsExclusions(table, source, format)) {
                writeDisallows(files, madeFrom);
            } else if (dropsLanguages(source, table) || hasOversizedBatch(files, table, key)) {
                encodeAgain(read(files, table), madeFrom);
                return;
            } else {
                copy(files, key, table.fileName(), madeFrom);
            }
        }
        String indexMadeFrom = Completion.indexMadeFrom(madeFrom, format);
        if (copiesIndex(source, table) && !stage.keep(table.indexFileName(), indexMadeFrom)) {
            copy(files, Table.indexKey(key), table.indexFileName(), indexMadeFrom);
        }
    }

    private static boolean hasOversizedBatch(DatasetFiles files, Table table, String key) {
        return !files.dataset().isBylines()
                && new TableReader(table, files.file(key)).skim().largestBatch() > table.maxBatchRows();
    }

    private void copy(DatasetFiles files, String key, String name, String madeFrom) {
        OpenFile file = extras.tally.fetched(files.file(key));
        stage.copy(name, madeFrom, file, files.dataset().digest(key));
    }

    private TableReader read(DatasetFiles files, Table table) {
        TableReader reader = files.table(table);
        extras.tally.fetched(reader.file());
        return reader;
    }

    private void encodeAgain(TableReader reader, String madeFrom) {
        TableWriter writer = stage.begin(reader.table(), reader.dimension());
        try {
            reader.forEachRow(row -> Rows.copy(reader, row, writer, format));
            stage.end(writer, madeFrom);
        } finally {
            writer.spool().close();
        }
    }

    private void writeDisallows(DatasetFiles files, String madeFrom) {
        TableWriter writer = stage.begin(Table.CLUSTER_SEED_DISALLOWS, 0);
        try {
            Rows.disallowsWithExclusions(files, table -> read(files, table), writer);
            if (writer.rows() > 0) {
                stage.end(writer, madeFrom);
            }
        } finally {
            writer.spool().close();
        }
    }
}
