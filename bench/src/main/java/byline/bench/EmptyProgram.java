package byline.bench;

/** The floor of start-up: a JVM that does nothing. */
public final class EmptyProgram {
    private EmptyProgram() {}

    public static void main(String[] args) {}
}
