package byline.sinks.read;

import byline.sinks.manifest.Json;
import byline.sinks.manifest.ManifestException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What {@code pull} leaves beside a copy's manifest, since S2AND 1.0 allows no extra field in it.
 *
 * @param manifestSha256 the copy's own manifest. Once that is edited, the receipt no longer counts
 * @param source the folder that was copied, or empty for a merge
 * @param block null unless the dataset is one block of Byline's
 * @param generation of the live dataset that was copied, or 0
 * @param files by name
 */
public record Receipt(
        String manifestSha256, String source, @Nullable String block, long generation, Map<String, Item> files) {
    public static final String PATH = "byline-pull.json";

    /**
     * One file of the copy.
     *
     * @param madeFrom identifies what the bytes follow from, so that a later pull can keep them; empty if it cannot
     */
    public record Item(long size, String sha256, String madeFrom) {
        public Digest digest() {
            return new Digest(size, sha256);
        }
    }

    public static Optional<Receipt> in(Folder dataset) {
        return dataset.open(PATH).map(opened -> {
            try (OpenFile file = opened) {
                return file.json(Receipt::read);
            }
        });
    }

    private static Receipt read(Json json) throws ManifestException {
        Json listed = json.inKnownFormat().object("files");
        Map<String, Item> files = new LinkedHashMap<>();
        for (String name : listed.names()) {
            Json file = listed.object(name);
            files.put(name, new Item(file.number("size"), file.text("sha256"), file.text("made_from")));
        }
        return new Receipt(
                json.text("manifest_sha256"),
                json.text("source"),
                json.textOrNull("block"),
                json.number("generation"),
                files);
    }

    public byte[] write() {
        return Json.write(out -> {
            out.writeNumberField("format_version", Json.FORMAT_VERSION);
            out.writeStringField("manifest_sha256", manifestSha256);
            out.writeStringField("source", source);
            out.writeStringField("block", block);
            out.writeNumberField("generation", generation);
            out.writeObjectFieldStart("files");
            for (Map.Entry<String, Item> file : files.entrySet()) {
                out.writeObjectFieldStart(file.getKey());
                out.writeNumberField("size", file.getValue().size);
                out.writeStringField("sha256", file.getValue().sha256);
                out.writeStringField("made_from", file.getValue().madeFrom);
                out.writeEndObject();
            }
            out.writeEndObject();
        });
    }
}
