package byline.cli.dev;

/** A refusal by the development registry, with Confluent's error code, whose first three digits are the HTTP status. */
final class RegistryError extends RuntimeException {
    static final int BAD_REQUEST = 400;
    static final int NO_PATH = 404;
    static final int TOO_LARGE = 413;
    static final int NO_SUBJECT = 40401;
    static final int NO_VERSION = 40402;
    static final int NO_SCHEMA = 40403;
    static final int INVALID_SCHEMA = 42201;
    static final int STORE_FAILED = 50001;

    private static final long serialVersionUID = 1L;

    private final int code;

    RegistryError(int code, String message) {
        super(message);
        this.code = code;
    }

    int code() {
        return code;
    }

    int status() {
        return code < 1000 ? code : code / 100;
    }
}
