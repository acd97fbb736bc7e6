package byline.sinks.read;

import byline.sinks.manifest.Json;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a manifest says of a file's bytes. It may leave out either part. */
public record Digest(@Nullable Long size, @Nullable String sha256) {
    public static final Digest NONE = new Digest(null, null);

    public static Digest in(Json entry, String sizeField, String digestField) {
        return new Digest(
                entry.value(sizeField) instanceof Long size ? size : null,
                entry.value(digestField) instanceof String sha256 ? sha256 : null);
    }

    public void check(OpenFile file) {
        check(file, file::sha256);
    }

    /** Throws unless the file is as described. The file's digest is asked for only if it can tell something. */
    public void check(OpenFile file, Supplier<String> actual) {
        if (size != null && size != file.size()) {
            throw file.fault("has " + file.size() + " bytes, but its manifest says " + size);
        }
        if (sha256 != null && !sha256.equals(actual.get())) {
            throw file.fault("is damaged: its SHA-256 is not the one in its manifest");
        }
    }
}
