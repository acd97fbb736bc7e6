package byline.topology.block;

/**
 * Orders the events of one block and topic the same way for every reader.
 *
 * @param time the highest timestamp that the block's valid events in this partition had reached, so that within a
 *     partition stamps follow offsets whatever the producers' clocks did
 */
public record Stamp(long time, int partition, long offset) implements Comparable<Stamp> {
    @Override
    public int compareTo(Stamp other) {
        if (time != other.time) {
            return Long.compare(time, other.time);
        }
        return partition != other.partition
                ? Integer.compare(partition, other.partition)
                : Long.compare(offset, other.offset);
    }
}
