package byline.sinks.validate;

/** What the model in question needs of a dataset, beyond what every dataset must have. */
public record Requirements(boolean embeddings, boolean completeEmbeddings, boolean nameCountsIndex) {
    public static final Requirements NONE = new Requirements(false, false, false);
}
