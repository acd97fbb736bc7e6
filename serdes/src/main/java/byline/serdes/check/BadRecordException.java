package byline.serdes.check;

/** A record breaks a rule. The message names the field and the value. There is no stack trace. */
public final class BadRecordException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    BadRecordException(String reason) {
        this(reason, "");
    }

    BadRecordException(String reason, String shownValue) {
        super(shownValue.isEmpty() ? reason : reason + ": " + shownValue, null, false, false);
        this.reason = reason;
    }

    /** The message without the value, which records that break one rule in one field share. */
    public String reason() {
        return reason;
    }
}
