package byline.topology.state;

/** A scan came up short. Streams ends a scan silently at a read error, so every scan is checked against a count. */
public final class DamagedStateException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What to do about any damage to the local state. */
    public static final String WAY_OUT =
            "Delete this instance's --state-dir and start again: the state is restored from Kafka";

    public DamagedStateException(String what) {
        super("the local state is damaged: " + what + ". " + WAY_OUT + ".");
    }
}
