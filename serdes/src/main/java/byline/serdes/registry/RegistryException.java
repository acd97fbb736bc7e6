package byline.serdes.registry;

/** The registry cannot be used. It says nothing about the record at hand. The message is one line without secrets. */
public final class RegistryException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean passing;

    public RegistryException(String message, boolean passing) {
        super(message.replaceAll("\\p{Cc}+", " "));
        this.passing = passing;
    }

    /** Whether waiting may help: true if the registry is down, false if it refuses us or is the wrong one. */
    public boolean isPassing() {
        return passing;
    }
}
