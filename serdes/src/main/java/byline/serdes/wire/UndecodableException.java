package byline.serdes.wire;

/** A record's bytes are not what its schema says. It has no stack trace, since bad records can come in floods. */
public final class UndecodableException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final String value;

    /** The reason names the field. The value is what was found there, ready to show, or empty. */
    public UndecodableException(String reason, String value) {
        super(value.isEmpty() ? reason : reason + ": " + value, null, false, false);
        this.reason = reason;
        this.value = value;
    }

    public String reason() {
        return reason;
    }

    public String value() {
        return value;
    }
}
