package byline.sinks.read;

import byline.sinks.table.BatchIndex;

/** The two generations of S2AND's dataset contract. Their tables can be the same bytes, but neither opens the other's. */
public enum Format {
    S2AND_0_51("s2and-0.51", BatchIndex.Format.S2ABI002),
    S2AND_1("s2and-1", BatchIndex.Format.S2ABI003);

    /** The {@code kind} of a 1.0 dataset manifest. */
    public static final String DATASET_KIND = "s2and_arrow_dataset";
    /** The {@code kind} of a 1.0 root manifest. */
    public static final String COLLECTION_KIND = "s2and_arrow_collection";
    /** The {@code format_version} of every 1.0 manifest. */
    public static final long VERSION = 1;

    private final String label;
    private final BatchIndex.Format index;

    Format(String label, BatchIndex.Format index) {
        this.label = label;
        this.index = index;
    }

    public BatchIndex.Format index() {
        return index;
    }

    /** As {@code --format} spells it. */
    @Override
    public String toString() {
        return label;
    }
}
