package byline.sinks.export;

import byline.sinks.manifest.Json;
import byline.sinks.table.Column;
import byline.sinks.table.Sha256;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A Parquet artifact's two documents: the manifest that is stored, and the reference that tasks pass on.
 *
 * @param revision identifies the exact generations that were read
 */
record Artifact(String uri, String revision, List<Entry> splits) {
    /** One split's file. */
    record Entry(String name, String uri, String sha256, long rows, Features features) {}

    byte[] manifest() {
        return Json.write(out -> {
            out.writeStringField("format", "parquet");
            out.writeNumberField("version", 1);
            out.writeObjectFieldStart("metadata");
            writeMetadata(out);
            out.writeEndObject();
            writeSplits(out, true);
        });
    }

    String reference() {
        byte[] json = Json.write(out -> {
            out.writeStringField("uri", uri);
            out.writeStringField("format", "parquet");
            out.writeStringField("fingerprint", Sha256.of(manifest()));
            writeSplits(out, false);
            writeMetadata(out);
        });
        return new String(json, StandardCharsets.UTF_8).strip();
    }

    private void writeMetadata(JsonGenerator out) throws IOException {
        out.writeNullField("repository_id");
        out.writeStringField("revision", revision);
        out.writeNullField("configuration");
        out.writeNullField("split");
    }

    private void writeSplits(JsonGenerator out, boolean withFiles) throws IOException {
        out.writeObjectFieldStart("splits");
        for (Entry split : splits) {
            out.writeObjectFieldStart(split.name);
            if (withFiles) {
                out.writeStringField("uri", split.uri);
                out.writeStringField("sha256", split.sha256);
                Json.writeTexts(
                        out,
                        "feature_order",
                        split.features.columns().stream().map(Column::name).toList());
            }
            out.writeNumberField("rows", split.rows);
            split.features.write(out);
            out.writeStringField("split", split.name);
            out.writeEndObject();
        }
        out.writeEndObject();
    }
}
