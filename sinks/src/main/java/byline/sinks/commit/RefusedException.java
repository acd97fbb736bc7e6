package byline.sinks.commit;

/** Going on could replace a whole history with a partial or different one. The message gives the way out. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public RefusedException(String cause, String wayOut) {
        super(cause + ". " + wayOut + ".");
    }
}
