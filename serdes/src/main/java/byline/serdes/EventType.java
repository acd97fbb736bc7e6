package byline.serdes;

/** The three kinds of input record, one to a topic. Ordinals are stored. */
public enum EventType {
    SIGNATURE,
    PAPER,
    SEED
}
