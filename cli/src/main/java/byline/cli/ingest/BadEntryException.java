package byline.cli.ingest;

/** One line, entry or row cannot become an event. The message names the field; the catcher adds the place. */
final class BadEntryException extends Exception {
    private static final long serialVersionUID = 1;

    BadEntryException(String message) {
        super(message, null, false, false);
    }
}
