package byline.sinks.table;

/** Takes bytes that are valid only during the call. */
@FunctionalInterface
public interface ByteSink {
    void write(byte[] bytes, int start, int length);
}
