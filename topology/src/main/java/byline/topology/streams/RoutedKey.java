package byline.topology.streams;

import java.util.Objects;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.jspecify.annotations.Nullable;

/** A record's key, and which way the record leaves a processor that has two. Only the key reaches the topic. */
record RoutedKey(Route route, byte @Nullable [] bytes) {
    enum Route {
        EVENTS,
        DEAD_LETTERS,
        PUBLISHED,
        LISTINGS,
        ARRIVED
    }

    static final Serde<RoutedKey> SERDE =
            Serdes.serdeFrom((topic, key) -> key.bytes, (topic, bytes) -> new RoutedKey(Route.ARRIVED, bytes));

    /** The key of any record but a dead letter, which may have none. */
    byte[] present() {
        return Objects.requireNonNull(bytes);
    }
}
