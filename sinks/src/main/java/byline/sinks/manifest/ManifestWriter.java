package byline.sinks.manifest;

import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.Retirement;
import byline.sinks.table.Table;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Spells a live dataset's manifest: the specified fields, then the {@code byline} object. */
public final class ManifestWriter {
    private ManifestWriter() {}

    public static byte[] write(DatasetManifest manifest) {
        String dataset = DatasetName.of(manifest.block());
        SpecFields spec = new SpecFields(
                dataset,
                manifest.lineage().embeddings(),
                manifest.tables(),
                manifest.nameCountsIndex() == null
                        ? Map.of()
                        : Map.of(SpecFields.NAME_COUNTS_INDEX, manifest.nameCountsIndex()),
                manifest.generatedAt(),
                dataset + "/" + manifest.attempt());
        return Json.write(out -> {
            spec.write(out);
            out.writeObjectFieldStart("byline");
            out.writeNumberField("format_version", Json.FORMAT_VERSION);
            out.writeStringField("block", manifest.block());
            out.writeNumberField("generation", manifest.generation());
            out.writeStringField("attempt", manifest.attempt());
            Json.writeEmbeddings(out, manifest.lineage().embeddings());
            writeSources(out, manifest.lineage().topics(), manifest.coverage());
            writeFiles(out, spec.filesByKey());
            writeCounts(out, manifest);
            writeRetired(out, manifest.retired());
            out.writeEndObject();
        });
    }

    private static void writeSources(JsonGenerator out, List<Lineage.Topic> topics, Coverage coverage)
            throws IOException {
        out.writeArrayFieldStart("sources");
        for (int topic = 0; topic < topics.size(); topic++) {
            out.writeStartObject();
            Json.writeTopic(out, topics.get(topic));
            out.writeArrayFieldStart("offsets");
            for (Coverage.Span span : coverage.spans()) {
                if (span.topic() == topic) {
                    out.writeStartObject();
                    out.writeNumberField("partition", span.partition());
                    out.writeNumberField("first", span.first());
                    out.writeNumberField("last", span.last());
                    out.writeEndObject();
                }
            }
            out.writeEndArray();
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    private static void writeFiles(JsonGenerator out, Map<String, DataFile> files) throws IOException {
        out.writeObjectFieldStart("files");
        for (Map.Entry<String, DataFile> file : files.entrySet()) {
            out.writeObjectFieldStart(file.getKey());
            out.writeNumberField("size", file.getValue().size());
            out.writeStringField("sha256", file.getValue().sha256());
            out.writeEndObject();
        }
        out.writeEndObject();
    }

    private static void writeCounts(JsonGenerator out, DatasetManifest manifest) throws IOException {
        out.writeObjectFieldStart("changed_in");
        for (Map.Entry<Table, Long> change : manifest.changedIn().entrySet()) {
            out.writeNumberField(change.getKey().key(), change.getValue());
        }
        out.writeEndObject();
        out.writeObjectFieldStart("withheld");
        for (Withheld reason : Withheld.values()) {
            out.writeNumberField(reason.key(), manifest.withheld().getOrDefault(reason, 0L));
        }
        out.writeEndObject();
    }

    private static void writeRetired(JsonGenerator out, List<Retirement> retired) throws IOException {
        out.writeArrayFieldStart("retired");
        for (Retirement retirement : retired) {
            out.writeStartObject();
            out.writeNumberField("generation", retirement.generation());
            out.writeStringField("at", retirement.at().toString());
            Json.writeTexts(out, "paths", retirement.paths());
            out.writeEndObject();
        }
        out.writeEndArray();
    }
}
