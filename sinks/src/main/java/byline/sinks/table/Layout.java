package byline.sinks.table;

/** How a table's rows fall into record batches. */
public record Layout(long rows, int batches, int largestBatch) {}
