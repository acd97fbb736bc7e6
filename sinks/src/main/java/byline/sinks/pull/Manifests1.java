package byline.sinks.pull;

import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.Json;
import byline.sinks.manifest.SpecFields;
import byline.sinks.read.Dataset;
import byline.sinks.read.Digest;
import byline.sinks.read.Format;
import byline.sinks.read.RootListing;
import byline.sinks.table.Table;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The manifests of S2AND 1.0, which refuses any field that it does not know. */
final class Manifests1 {
    private Manifests1() {}

    static byte[] dataset(
            Map<Table, TableFiles> tables, Map<String, String> otherPaths, Optional<Extras.NameCounts> nameCounts) {
        Map<String, String> paths = new TreeMap<>(otherPaths);
        Map<String, Digest> hashedAtOpen = new TreeMap<>();
        nameCounts.ifPresent(index -> hashedAtOpen.put(SpecFields.NAME_COUNTS_INDEX, index.manifest()));
        tables.forEach((table, files) -> {
            String key = table.isEmbedding() ? Dataset.SELECTED_EMBEDDING : table.key();
            paths.put(key, files.table().path());
            DataFile index = files.index();
            if (index != null) {
                paths.put(Table.indexKey(key), index.path());
                hashedAtOpen.put(
                        key, new Digest(files.table().size(), files.table().sha256()));
                hashedAtOpen.put(Table.indexKey(key), new Digest(index.size(), index.sha256()));
            }
        });
        return Json.write(out -> {
            writeKind(out, Format.DATASET_KIND);
            out.writeObjectFieldStart("paths");
            for (Map.Entry<String, String> path : paths.entrySet()) {
                out.writeStringField(path.getKey(), path.getValue());
            }
            out.writeEndObject();
            out.writeObjectFieldStart("files");
            for (Map.Entry<String, Digest> file : hashedAtOpen.entrySet()) {
                out.writeObjectFieldStart(file.getKey());
                out.writeObjectField("byte_count", file.getValue().size());
                out.writeStringField("sha256", file.getValue().sha256());
                out.writeEndObject();
            }
            out.writeEndObject();
        });
    }

    /** Writes a root manifest from each dataset's name and the digest of its manifest. */
    static void collection(OutputStream content, Map<String, String> datasets) throws IOException {
        try (JsonGenerator out = Json.FACTORY.createGenerator(content)) {
            out.writeStartObject();
            writeKind(out, Format.COLLECTION_KIND);
            out.writeObjectFieldStart(RootListing.ENTRIES);
            for (Map.Entry<String, String> dataset : datasets.entrySet()) {
                out.writeObjectFieldStart(dataset.getKey());
                out.writeStringField("path", DatasetName.manifestPath(dataset.getKey()));
                out.writeStringField("sha256", dataset.getValue());
                out.writeEndObject();
            }
            out.writeEndObject();
            out.writeEndObject();
            out.writeRaw('\n');
        }
    }

    private static void writeKind(JsonGenerator out, String kind) throws IOException {
        out.writeStringField("kind", kind);
        out.writeNumberField("format_version", Format.VERSION);
    }
}
