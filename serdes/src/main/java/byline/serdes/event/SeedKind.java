package byline.serdes.event;

/** The constraints on clustering. In the schema's order. */
public enum SeedKind {
    /** A person put the signature in a cluster. */
    ASSIGNMENT,
    /** Two signatures never share a cluster. */
    DISALLOW,
    /** The claimed profile of the signature was edited. */
    ALTERED,
    /** The other signature was removed from this one's profile. */
    EXCLUSION,
    /** A model put the signature in a cluster. It gives way to people. */
    PREDICTION
}
