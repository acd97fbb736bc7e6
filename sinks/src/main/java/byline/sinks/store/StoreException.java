package byline.sinks.store;

import org.jspecify.annotations.Nullable;

/** A store could not do what was asked. The message names the location and the cause, in one line. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean passing;

    private StoreException(String message, @Nullable Throwable cause, boolean passing) {
        super(message, cause);
        this.passing = passing;
    }

    /** The store is away, busy or slow, and the same call may work later. */
    public static StoreException passing(String message, @Nullable Throwable cause) {
        return new StoreException(message, cause, true);
    }

    /** Someone has to act: a permission, a missing bucket, a full disk. */
    public static StoreException lasting(String message, @Nullable Throwable cause) {
        return new StoreException(message, cause, false);
    }

    public boolean isPassing() {
        return passing;
    }
}
