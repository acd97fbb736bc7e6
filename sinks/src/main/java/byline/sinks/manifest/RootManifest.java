package byline.sinks.manifest;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** The list of a live bundle's datasets. It can hold millions, so it is only ever read and written as a stream. */
public final class RootManifest {
    public static final String PATH = "manifest.json";
    public static final String SCHEMA = "inference_arrow_bundle_v1";

    /** Dataset names in order, which can be gone through more than once. */
    public interface Names {
        void forEach(NameSink sink) throws IOException;
    }

    /** Takes one name. */
    public interface NameSink {
        void accept(String dataset) throws IOException;
    }

    private RootManifest() {}

    /** Passes each listed name to {@code datasets}, in order, and returns the manifest's generation. */
    public static long read(InputStream content, Consumer<String> datasets) throws IOException, ManifestException {
        long generation = -1;
        long listed = -1;
        long entries = 0;
        try (JsonParser in = Json.FACTORY.createParser(content)) {
            if (in.nextToken() != JsonToken.START_OBJECT) {
                throw ManifestException.damaged("it holds no JSON object", null);
            }
            for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
                JsonToken value = in.nextToken();
                if (field.equals("byline") && value == JsonToken.START_OBJECT) {
                    generation = Json.readObject(in).inKnownFormat().number("generation");
                } else if (field.equals("datasets") && value == JsonToken.START_ARRAY && generation >= 0) {
                    listed = readNames(in, datasets);
                } else if (field.equals("dataset_manifests") && value == JsonToken.START_ARRAY) {
                    for (; in.nextToken() != JsonToken.END_ARRAY; in.skipChildren()) {
                        entries++;
                    }
                } else {
                    in.skipChildren();
                }
            }
        } catch (JsonProcessingException e) {
            throw ManifestException.damaged("it is not valid JSON", e);
        }
        if (generation < 0) {
            throw ManifestException.foreign();
        }
        if (listed != entries) {
            throw ManifestException.damaged("its two lists of datasets differ", null);
        }
        return generation;
    }

    /** Writes a manifest. The generation makes it differ from every earlier one, as a tag made from content needs. */
    public static void write(OutputStream content, long generation, Names datasets) throws IOException {
        write(content, datasets, out -> {
            out.writeObjectFieldStart("byline");
            out.writeNumberField("format_version", Json.FORMAT_VERSION);
            out.writeNumberField("generation", generation);
            out.writeEndObject();
        });
    }

    /** Writes the manifest of a copy. It has no {@code byline} object, so no writer takes the copy for its output. */
    public static void writeForCopy(OutputStream content, Names datasets) throws IOException {
        write(content, datasets, out -> {});
    }

    private static void write(OutputStream content, Names datasets, Json.Writing own) throws IOException {
        try (JsonGenerator out = Json.FACTORY.createGenerator(content)) {
            out.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
            out.writeStartObject();
            out.writeStringField("schema", SCHEMA);
            own.to(out);
            out.writeArrayFieldStart("datasets");
            datasets.forEach(out::writeString);
            out.writeEndArray();
            out.writeArrayFieldStart("dataset_manifests");
            datasets.forEach(dataset -> {
                out.writeStartObject();
                out.writeStringField("dataset", dataset);
                out.writeStringField("dataset_dir", dataset);
                out.writeStringField("manifest_path", DatasetName.manifestPath(dataset));
                out.writeEndObject();
            });
            out.writeEndArray();
            out.writeEndObject();
            out.writeRaw('\n');
        }
    }

    private static long readNames(JsonParser in, Consumer<String> datasets) throws IOException, ManifestException {
        long count = 0;
        for (String previous = ""; in.nextToken() != JsonToken.END_ARRAY; count++) {
            String name = in.getText();
            if (in.currentToken() != JsonToken.VALUE_STRING || name.compareTo(previous) <= 0) {
                throw ManifestException.damaged("its datasets are not names in order", null);
            }
            datasets.accept(name);
            previous = name;
        }
        return count;
    }
}
