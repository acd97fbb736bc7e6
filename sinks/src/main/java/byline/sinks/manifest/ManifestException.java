package byline.sinks.manifest;

import org.jspecify.annotations.Nullable;

/** A manifest that Byline cannot work from. The message follows the manifest's location: "is not JSON ...". */
public final class ManifestException extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean damaged;

    private ManifestException(String message, @Nullable Throwable cause, boolean damaged) {
        super(message, cause);
        this.damaged = damaged;
    }

    static ManifestException damaged(String what, @Nullable Throwable cause) {
        return new ManifestException("is damaged: " + what, cause, true);
    }

    static ManifestException foreign() {
        return new ManifestException("was not written by Byline", null, false);
    }

    static ManifestException newer(long formatVersion) {
        return new ManifestException(
                "has format version " + formatVersion + ", which needs a newer Byline", null, false);
    }

    /** Whether a repair may replace the manifest. One that is sound but someone else's, or newer, is left alone. */
    public boolean isDamaged() {
        return damaged;
    }
}
