package byline.serdes.event;

/** The parts of a paper, each set and deleted on its own. In the schema's order. */
public enum PaperPart {
    METADATA,
    SPECTER,
    SPECTER2
}
