package byline.topology.explain;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an application stands, as Kafka knows it. Changes that are read and wait for their window are not seen here.
 *
 * @param lag the offsets that are yet to be read, in all of {@code topics}
 * @param topics the inputs, and then the topic that carries checked events to their tasks
 * @param lostPartitions those where retention has removed records that the application had not read
 */
public record Status(
        String applicationId,
        Instant at,
        State state,
        List<Instance> instances,
        long lag,
        List<Lag> topics,
        List<String> lostPartitions,
        @Nullable Publication lastPublished,
        @Nullable Instant lastDeadLetter) {

    /** Whether the application is at work. */
    public enum State {
        /** Kafka knows neither a member nor an offset of it. */
        UNKNOWN,
        STOPPED,
        /** Tasks are moving between instances. */
        REBALANCING,
        RUNNING
    }

    /** A process, with the number of shares of the blocks that it owns. */
    public record Instance(String id, String host, int threads, int tasks) {}

    /** What is unread of one topic, and the timestamp of the oldest record that is next in its partition. */
    public record Lag(String topic, long lag, @Nullable Instant oldestUnread) {}

    /** A {@code published} event. */
    public record Publication(String block, Instant at, long generation, boolean caughtUp, String manifestUri) {}
}
