package byline.topology.streams;

/** The kinds of work that trouble outside the process can hold up. */
public enum Work {
    /** Held up by the brokers. */
    READING("reading from Kafka"),
    /** Held up by what ends a stream thread, such as a registry that is away. */
    PROCESSING("processing"),
    /** Held up by the store. */
    PUBLISHING("publishing"),
    /** The removal of retired files, on which nothing else waits. */
    CLEANING("clean-up");

    final String wording;

    Work(String wording) {
        this.wording = wording;
    }
}
