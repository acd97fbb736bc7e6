package byline.sinks.manifest;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a whole output was built from, written once at {@link #PATH}, so that a wrong writer is refused before it starts.
 *
 * @param id tells this output from another that stood at the same place
 * @param until where {@code replay --until} cut the history, if it did
 * @param trimmedStarts a digest of where the topics started, if their start was already gone
 */
public record BundleIdentity(
        String id,
        Lineage lineage,
        @Nullable Instant until,
        @Nullable String trimmedStarts) {
    public static final String PATH = "byline.json";

    public static BundleIdentity read(byte[] bytes) throws ManifestException {
        return Json.read(
                bytes,
                json -> new BundleIdentity(
                        json.inKnownFormat().text("id"),
                        json.lineage(),
                        json.has("until") ? Instant.parse(json.text("until")) : null,
                        json.textOrNull("trimmed_starts")));
    }

    public byte[] write() {
        return Json.write(out -> {
            out.writeNumberField("format_version", Json.FORMAT_VERSION);
            out.writeStringField("id", id);
            Json.writeEmbeddings(out, lineage.embeddings());
            out.writeArrayFieldStart("sources");
            for (Lineage.Topic topic : lineage.topics()) {
                out.writeStartObject();
                Json.writeTopic(out, topic);
                out.writeEndObject();
            }
            out.writeEndArray();
            out.writeStringField("until", until == null ? null : until.toString());
            out.writeStringField("trimmed_starts", trimmedStarts);
        });
    }
}
