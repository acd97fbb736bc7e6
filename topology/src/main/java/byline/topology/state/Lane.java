package byline.topology.state;

/** The queues in which blocks wait. Each is served on its own, so costly work never holds up cheap work. */
public enum Lane {
    /** Every dirty block starts here. */
    REFRESH,
    /** Large blocks whose rows changed. */
    COSTLY_REFRESH,
    /** Blocks with retired files. */
    SWEEP
}
