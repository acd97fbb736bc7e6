package byline.sinks.manifest;

import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.Retirement;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Reads back what {@link ManifestWriter} wrote. Anything missing is damage, never an empty default. */
public final class ManifestReader {
    private final Json spec;
    private final Json own;

    private ManifestReader(Json spec) throws ManifestException {
        if (!spec.has("byline")) {
            throw ManifestException.foreign();
        }
        this.spec = spec;
        this.own = spec.object("byline").inKnownFormat();
    }

    public static DatasetManifest read(byte[] bytes) throws ManifestException {
        return Json.read(bytes, ManifestReader::read);
    }

    /** Whether a manifest's first fields say that it is this dataset's and has a signature. It reads no further. */
    public static boolean opensWithSignatures(byte[] bytes, String dataset) {
        try (JsonParser in = Json.FACTORY.createParser(bytes)) {
            return in.nextToken() == JsonToken.START_OBJECT
                    && "schema".equals(in.nextFieldName())
                    && SpecFields.SCHEMA.equals(in.nextTextValue())
                    && "dataset".equals(in.nextFieldName())
                    && dataset.equals(in.nextTextValue())
                    && "signature_count".equals(in.nextFieldName())
                    && in.nextLongValue(0) > 0;
        } catch (IOException _) {
            return false;
        }
    }

    public static DatasetManifest read(Json json) throws ManifestException {
        try {
            return new ManifestReader(json).manifest();
        } catch (DateTimeException | IllegalArgumentException e) {
            throw ManifestException.damaged(String.valueOf(e.getMessage()), e);
        }
    }

    private DatasetManifest manifest() throws ManifestException {
        Lineage lineage = own.lineage();
        return new DatasetManifest(
                own.text("block"),
                own.number("generation"),
                own.text("attempt"),
                Instant.parse(spec.text("generated_at")),
                lineage,
                coverage(),
                tables(lineage.embeddings()),
                changedIn(),
                withheld(),
                retired(),
                spec.object("paths").textOrNull(SpecFields.NAME_COUNTS_INDEX));
    }

    private Coverage coverage() throws ManifestException {
        List<Coverage.Span> spans = new ArrayList<>();
        List<Json> sources = own.list("sources", Json.class);
        for (int topic = 0; topic < sources.size(); topic++) {
            for (Json span : sources.get(topic).list("offsets", Json.class)) {
                spans.add(new Coverage.Span(
                        topic, (int) span.number("partition"), span.number("first"), span.number("last")));
            }
        }
        return new Coverage(spans);
    }

    private Map<Table, TableFiles> tables(Embeddings embeddings) throws ManifestException {
        Map<Table, TableFiles> tables = new EnumMap<>(Table.class);
        Json rowCounts = spec.object("validation").object("row_counts");
        for (Table table : Table.values()) {
            String key = embeddings.pathKeys(table).getFirst();
            if (!table.isIndexed()) {
                if (rowCounts.has(key) || spec.object("paths").has(key)) {
                    tables.put(table, new TableFiles(file(key), null, new Layout(rowCounts.number(key), 0, 0)));
                }
            } else if (!table.isEmbedding() || embeddings.models().contains(table)) {
                tables.put(table, new TableFiles(file(key), file(Table.indexKey(key)), layout(key)));
            }
        }
        return tables;
    }

    private Layout layout(String key) throws ManifestException {
        Json layout = spec.object("physical_layout").object("tables").object(key);
        return new Layout(layout.number("row_count"), (int) layout.number("record_batch_count"), (int)
                layout.number("actual_max_batch_rows"));
    }

    private DataFile file(String key) throws ManifestException {
        String path = spec.object("paths").text(key);
        if (GenerationFolder.generationOf(path).isEmpty()) {
            throw ManifestException.damaged("paths." + key + " is not a file in one of its generation folders", null);
        }
        Json file = own.object("files").object(key);
        return new DataFile(path, file.number("size"), file.text("sha256"));
    }

    private Map<Table, Long> changedIn() throws ManifestException {
        Map<Table, Long> changedIn = new EnumMap<>(Table.class);
        Json generations = own.object("changed_in");
        for (Table table : Table.values()) {
            if (generations.has(table.key())) {
                changedIn.put(table, generations.number(table.key()));
            }
        }
        return changedIn;
    }

    private Map<Withheld, Long> withheld() throws ManifestException {
        Map<Withheld, Long> withheld = new EnumMap<>(Withheld.class);
        for (Withheld reason : Withheld.values()) {
            long count = own.object("withheld").number(reason.key());
            if (count != 0) {
                withheld.put(reason, count);
            }
        }
        return withheld;
    }

    private List<Retirement> retired() throws ManifestException {
        List<Retirement> retired = new ArrayList<>();
        for (Json entry : own.list("retired", Json.class)) {
            retired.add(new Retirement(
                    entry.number("generation"), Instant.parse(entry.text("at")), entry.list("paths", String.class)));
        }
        return retired;
    }
}
