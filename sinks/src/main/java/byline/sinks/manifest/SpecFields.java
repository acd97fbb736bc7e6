package byline.sinks.manifest;

import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The fields that S2AND 0.51 specifies for a dataset manifest, for live datasets and for copies alike.
 *
 * @param source identifies the input that the tables were made from
 * @param otherPaths entries of {@code paths} that are no table, such as {@code name_counts_index}
 */
public record SpecFields(
        String dataset,
        Embeddings embeddings,
        Map<Table, TableFiles> tables,
        Map<String, String> otherPaths,
        Instant generatedAt,
        String source) {
    public static final String SCHEMA = "feature_block_arrow_v2";
    public static final String LAYOUT_SCHEMA = "s2and_arrow_physical_v1";
    public static final String NAME_COUNTS_INDEX = "name_counts_index";
    public static final String NAME_COUNTS_SCHEMA = "name_counts_index_v1";

    private static final String GENERATOR = "byline "
            + Objects.requireNonNullElse(SpecFields.class.getPackage().getImplementationVersion(), "unpackaged");

    /** Writes the fields into the object that the generator has open. */
    public void write(JsonGenerator out) throws IOException {
        out.writeStringField("schema", SCHEMA);
        out.writeStringField("dataset", dataset);
        out.writeNumberField("signature_count", rows(Table.SIGNATURES));
        out.writeNumberField("paper_count", rows(Table.PAPERS));
        writePaths(out);
        out.writeStringField("name_tuples", "default packaged filtered aliases");
        writePhysicalLayout(out);
        writeSidecars(out);
        out.writeObjectFieldStart("validation");
        out.writeObjectFieldStart("row_counts");
        for (Table table : tables.keySet()) {
            out.writeNumberField(table.key(), rows(table));
        }
        out.writeEndObject();
        out.writeEndObject();
        out.writeStringField("source_snapshot", source);
        out.writeStringField("generated_at", generatedAt.toString());
        out.writeStringField("generator_version", GENERATOR);
    }

    /** The tables' and indexes' files by path key. */
    public Map<String, DataFile> filesByKey() {
        Map<String, DataFile> files = new LinkedHashMap<>();
        tables.forEach((table, entry) -> {
            for (String key : embeddings.pathKeys(table)) {
                files.put(key, entry.table());
                if (entry.index() != null) {
                    files.put(Table.indexKey(key), entry.index());
                }
            }
        });
        return files;
    }

    private long rows(Table table) {
        return Objects.requireNonNull(tables.get(table)).layout().rows();
    }

    private void writePaths(JsonGenerator out) throws IOException {
        out.writeObjectFieldStart("paths");
        for (Map.Entry<String, DataFile> file : filesByKey().entrySet()) {
            out.writeStringField(file.getKey(), file.getValue().path());
        }
        for (Map.Entry<String, String> other : otherPaths.entrySet()) {
            out.writeStringField(other.getKey(), other.getValue());
        }
        out.writeEndObject();
    }

    private void writePhysicalLayout(JsonGenerator out) throws IOException {
        out.writeObjectFieldStart("physical_layout");
        out.writeStringField("schema", LAYOUT_SCHEMA);
        out.writeStringField("optimized_for", "incremental_raw_candidate_planning");
        out.writeObjectFieldStart("tables");
        for (Map.Entry<Table, TableFiles> entry : tables.entrySet()) {
            if (entry.getKey().isIndexed()) {
                for (String key : embeddings.pathKeys(entry.getKey())) {
                    writeLayout(out, key, entry.getKey(), entry.getValue().layout());
                }
            }
        }
        out.writeEndObject();
        out.writeEndObject();
    }

    private static void writeLayout(JsonGenerator out, String key, Table table, Layout layout) throws IOException {
        out.writeObjectFieldStart(key);
        out.writeStringField("key", table.lookupKey());
        out.writeNumberField("max_record_batch_rows", table.maxBatchRows());
        out.writeNumberField("row_count", layout.rows());
        out.writeNumberField("record_batch_count", layout.batches());
        out.writeNumberField("actual_max_batch_rows", layout.largestBatch());
        out.writeStringField("batch_index_path_key", Table.indexKey(key));
        out.writeBooleanField("batch_index_present", true);
        out.writeEndObject();
    }

    private void writeSidecars(JsonGenerator out) throws IOException {
        for (Table model : embeddings.models()) {
            for (String key : embeddings.pathKeys(model)) {
                out.writeObjectFieldStart(key);
                out.writeNumberField("row_count", rows(model));
                out.writeNumberField("dimension", embeddings.dimension());
                out.writeStringField("source", model.key());
                out.writeEndObject();
            }
        }
        if (otherPaths.containsKey(NAME_COUNTS_INDEX)) {
            out.writeObjectFieldStart(NAME_COUNTS_INDEX);
            out.writeStringField("path", otherPaths.get(NAME_COUNTS_INDEX));
            out.writeStringField("schema_version", NAME_COUNTS_SCHEMA);
            out.writeEndObject();
        }
    }
}
