package byline.sinks.pull;

import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.ColumnView;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.read.Keys;
import byline.sinks.read.TableReader;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import byline.sinks.validate.Validation;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Stages one dataset made of many, taken in the order of their names. A paper that several cite gets its row and its
 * authors from the first, and its vector from the first that has one.
 */
final class Merge {
    private final Stage stage;
    private final Extras extras;
    private final Format format;
    private final Map<Table, TableWriter> writers = new EnumMap<>(Table.class);
    private final Map<Table, Keys> seen = new EnumMap<>(Table.class);
    private final Map<Table, Integer> dimensions = new EnumMap<>(Table.class);
    /** Each block, by the number of its first signature. */
    private final NavigableMap<Integer, String> blocks = new TreeMap<>();

    private final MessageDigest sources = Sha256.start();
    private final List<Table> models = new ArrayList<>();
    private boolean trusted = true;

    Merge(Stage stage, Extras extras) {
        this.stage = stage;
        this.extras = extras;
        this.format = extras.options.format();
    }

    /** Returns how many of the blocks had nothing to publish. */
    long make(Bundle bundle, List<Bundle.Member> members) {
        MessageDigest current = Sha256.start();
        List<Bundle.Member> filled = new ArrayList<>();
        long empty = 0;
        for (Bundle.Member member : members) {
            Dataset dataset = member.read().orElse(null);
            if (dataset != null && dataset.isEmptyBlock()) {
                empty++;
            } else if (dataset != null) {
                filled.add(member);
                note(dataset, current);
            }
        }
        if (stage.keepAll(recipe(Sha256.finish(current)))) {
            extras.tally.datasets.increment();
            extras.tally.unchanged.increment();
        } else {
            write(bundle, filled);
        }
        return empty;
    }

    private static void note(Dataset dataset, MessageDigest digest) {
        digest.update((dataset.name() + " " + dataset.manifestSha256() + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private String recipe(String sourcesDigest) {
        return extras.recipe("merge of " + sourcesDigest, extras.nameCounts(), stage.place());
    }

    private void write(Bundle bundle, List<Bundle.Member> members) {
        boolean allBylines = true;
        try {
            for (Bundle.Member member : members) {
                try (DatasetFiles files =
                        member.read().orElseThrow(bundle::noDataset).open(this::keysToFetch)) {
                    allBylines &= files.dataset().isBylines();
                    add(files);
                }
            }
            if (blocks.isEmpty()) {
                throw new BundleException(bundle.root().location(""), "has no signatures to merge");
            }
            for (TableWriter writer : writers.values()) {
                if (writer.table().isIndexed() || writer.rows() > 0) {
                    stage.end(writer, Stage.UNKNOWN);
                }
            }
        } finally {
            writers.values().forEach(writer -> writer.spool().close());
        }
        seen.clear();
        writers.clear();
        String digest = Sha256.finish(sources);
        Origin origin =
                new Origin("", null, 0, "sha256:" + digest, extras.clock.instant(), extras.nameCounts(), trusted);
        new Completion(stage, extras, models).finish(origin, allBylines ? recipe(digest) : Stage.UNKNOWN);
    }

    private List<String> keysToFetch(Dataset source) {
        return source.isBylines()
                ? extras.options.tablesOf(source).stream()
                        .flatMap(table -> source.keyOf(table).stream())
                        .toList()
                : Validation.keysToCheck(source);
    }

    private void add(DatasetFiles files) {
        Dataset source = files.dataset();
        if (!source.isBylines()) {
            Validation.requireValid(files);
        }
        note(source, sources);
        trusted &= Origin.fitsFormat(source, extras);
        for (Table model : extras.options.models(source.models())) {
            if (!models.contains(model)) {
                models.add(model);
            }
        }
        if (!extras.options.models(models).equals(models)) {
            throw new BundleException(
                    source.manifestLocation(), "selects another embedding model than the blocks before");
        }
        int earlierPapers = keys(Table.PAPERS).size();
        for (Table table : extras.options.tablesOf(source)) {
            if (Rows.addsExclusions(table, source, format)) {
                Rows.disallowsWithExclusions(files, files::table, writer(table, 0));
            } else {
                TableReader reader = files.table(table);
                extras.tally.fetched(reader.file());
                append(reader, source, earlierPapers);
            }
        }
    }

    private void append(TableReader reader, Dataset source, int earlierPapers) {
        Table table = reader.table();
        int dimension = dimensions.computeIfAbsent(table, first -> reader.dimension());
        if (reader.dimension() != dimension) {
            throw reader.file()
                    .fault("has vectors of " + reader.dimension() + " dimensions, after some of " + dimension);
        }
        if (table == Table.SIGNATURES) {
            blocks.put(keys(table).size(), source.block().orElse(source.name()));
        }
        TableWriter writer = writer(table, dimension);
        ColumnView id = reader.column(0);
        Keys ids = keys(table == Table.PAPER_AUTHORS ? Table.PAPERS : table);
        reader.forEachRow(row -> {
            boolean wanted = switch (table) {
                case SIGNATURES -> isOwnSignature(ids.add(id, row), reader, row);
                case PAPERS, SPECTER, SPECTER2 -> ids.add(id, row) >= 0;
                case PAPER_AUTHORS -> ids.find(id, row) >= earlierPapers;
                default -> true;
            };
            if (wanted) {
                Rows.copy(reader, row, writer, format);
            }
        });
    }

    private boolean isOwnSignature(int added, TableReader reader, int row) {
        if (added < 0) {
            throw new BundleException(reader.fault(
                    row,
                    "the signature " + Fault.quote(reader.column(0).text(row)) + " is in two blocks, "
                            + Fault.quote(Objects.requireNonNull(blocks.floorEntry(~added))
                                    .getValue()) + " and "
                            + Fault.quote(blocks.lastEntry().getValue()) + ", so they cannot be merged"));
        }
        return true;
    }

    private Keys keys(Table table) {
        return seen.computeIfAbsent(table, first -> new Keys());
    }

    private TableWriter writer(Table table, int dimension) {
        return writers.computeIfAbsent(table, first -> stage.begin(table, dimension));
    }
}
