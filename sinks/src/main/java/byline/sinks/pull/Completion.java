package byline.sinks.pull;

import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Json;
import byline.sinks.manifest.RootManifest;
import byline.sinks.manifest.SpecFields;
import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.ColumnView;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.read.Keys;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import byline.sinks.store.local.LocalStore;
import byline.sinks.table.BatchIndex;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import byline.sinks.validate.Validation;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns staged tables into a dataset: adds what follows from them, then the manifest and the receipt. */
final class Completion {
    private final Stage stage;
    private final Extras extras;
    private final Format format;
    private final List<Table> models;
    private int dimension;

    Completion(Stage stage, Extras extras, List<Table> models) {
        this.stage = stage;
        this.extras = extras;
        this.format = extras.options.format();
        this.models = models;
    }

    static String indexMadeFrom(String tableMadeFrom, Format format) {
        return tableMadeFrom.equals(Stage.UNKNOWN) ? Stage.UNKNOWN : format.index() + " of " + tableMadeFrom;
    }

    String answerKeyName() {
        return stage.name() + "_clusters.json";
    }

    void finish(Origin origin, String recipe) {
        if (extras.options.incremental() && format == Format.S2AND_0_51) {
            writeQueries();
        }
        Labels labels = extras.labels;
        if (labels != null) {
            Labels.Cut cut = read(Table.SIGNATURES, labels::cutTo);
            stage.write(answerKeyName(), Stage.UNKNOWN, out -> out.write(cut.json()));
            extras.tally.unlabelled.add(cut.unlabelled());
        }
        Map<Table, TableFiles> tables = new EnumMap<>(Table.class);
        for (Table table : Table.values()) {
            if (stage.has(table.fileName())) {
                tables.put(table, read(table, this::describe));
            }
        }
        byte[] manifest = manifest(origin, tables);
        stage.write(RootManifest.PATH, recipe, out -> out.write(manifest));
        if (!origin.trusted()) {
            checkAgainstFormat(origin);
        }
        if (extras.options.tar()) {
            Archive.write(stage, models);
        }
        stage.seal(origin.folder(), origin.block(), origin.generation());
        extras.tally.datasets.increment();
    }

    private <T> T read(Table table, Function<TableReader, T> reading) {
        try (OpenFile file = stage.open(table.fileName())) {
            return reading.apply(new TableReader(table, file));
        }
    }

    private void writeQueries() {
        Keys seeded = stage.has(Table.CLUSTER_SEEDS.fileName()) ? read(Table.CLUSTER_SEEDS, Rows::ids) : new Keys();
        TableWriter writer = stage.begin(Table.QUERY_SIGNATURES, 0);
        try (OpenFile file = stage.open(Table.SIGNATURES.fileName())) {
            TableReader signatures = new TableReader(Table.SIGNATURES, file);
            ColumnView id = signatures.column(0);
            signatures.forEachRow(row -> {
                if (seeded.find(id, row) == Keys.ABSENT) {
                    id.copy(row, writer);
                    writer.text("auto");
                    writer.text("");
                }
            });
            stage.end(writer, Stage.UNKNOWN);
        } finally {
            writer.spool().close();
        }
    }

    /** Gives a table its index if it has none yet. */
    private TableFiles describe(TableReader reader) {
        Table table = reader.table();
        String madeFrom = indexMadeFrom(stage.item(table.fileName()).madeFrom(), format);
        if (table.isIndexed() && !stage.has(table.indexFileName()) && !stage.keep(table.indexFileName(), madeFrom)) {
            writeIndex(reader, madeFrom);
        }
        if (!models.isEmpty() && table == models.getFirst()) {
            dimension = reader.dimension();
        }
        Layout layout = reader.skim();
        return new TableFiles(file(table.fileName()), table.isIndexed() ? file(table.indexFileName()) : null, layout);
    }

    private void writeIndex(TableReader reader, String madeFrom) {
        Table table = reader.table();
        BatchIndex index = new BatchIndex();
        while (reader.next()) {
            reader.addKeysTo(index);
        }
        OpenFile file = reader.file();
        long fingerprint = format == Format.S2AND_0_51 ? file.fingerprint() : 0;
        stage.write(
                table.indexFileName(),
                madeFrom,
                out -> index.write(format.index(), table.lookupKey(), file.size(), fingerprint, Stage.sink(out)));
    }

    private DataFile file(String name) {
        return new DataFile(name, stage.item(name).size(), stage.item(name).sha256());
    }

    private byte[] manifest(Origin origin, Map<Table, TableFiles> tables) {
        Map<String, String> otherPaths = new LinkedHashMap<>();
        if (stage.has(answerKeyName())) {
            otherPaths.put(Dataset.CLUSTERS, answerKeyName());
        }
        origin.nameCounts()
                .ifPresent(index -> otherPaths.put(
                        SpecFields.NAME_COUNTS_INDEX,
                        stage.place().relativize(index.folder()).toString()));
        if (format == Format.S2AND_1) {
            return Manifests1.dataset(tables, otherPaths, origin.nameCounts());
        }
        Embeddings embeddings = new Embeddings(models, dimension);
        return Json.write(new SpecFields(
                stage.name(), embeddings, tables, otherPaths, origin.generatedAt(), origin.snapshot())::write);
    }

    private void checkAgainstFormat(Origin origin) {
        try (Bundle staged = new Bundle(new LocalStore(stage.folder()))) {
            staged.forEachDataset(dataset -> {
                try (DatasetFiles files = dataset.open(Validation::keysToCheck)) {
                    Validation.requireValid(files);
                }
            });
        } catch (BundleException e) {
            Fault fault = e.faults().getFirst();
            String file = fault.file().substring(fault.file().lastIndexOf('/') + 1);
            throw new BundleException(
                    origin.folder().isEmpty() ? stage.name() : origin.folder(),
                    "cannot become " + format + ": " + new Fault(file, fault.row(), fault.problem()));
        }
    }
}
