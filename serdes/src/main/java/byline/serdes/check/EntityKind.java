package byline.serdes.check;

/** What an event sets or deletes within a block. Ordinals are stored, so new kinds go last. */
public enum EntityKind {
    SIGNATURE,
    METADATA,
    SPECTER,
    SPECTER2,
    ASSIGNMENT,
    PREDICTION,
    DISALLOW,
    EXCLUSION,
    ALTERED;

    /** Whether an entity of this kind is named by two signature ids. */
    public boolean isPair() {
        return this == DISALLOW || this == EXCLUSION;
    }
}
