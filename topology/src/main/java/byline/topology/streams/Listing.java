package byline.topology.streams;

import byline.topology.streams.RoutedKey.Route;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.streams.processor.api.Record;

/** What a block task tells the root's task. The value's first byte names the message and its format. */
sealed interface Listing {
    byte UNLISTED = 0;
    byte LISTED = 1;
    byte FINISHED = 2;

    /** A dataset may have appeared or emptied. */
    record Dataset(String name, boolean listed) implements Listing {
        Record<RoutedKey, byte[]> toRecord(long now) {
            RoutedKey key = new RoutedKey(Route.LISTINGS, name.getBytes(StandardCharsets.UTF_8));
            return new Record<>(key, new byte[] {listed ? LISTED : UNLISTED}, now);
        }
    }

    /** A task has published everything for one {@code run --once}. It arrives after all of that task's datasets. */
    record Finished(long runId, int task) implements Listing {
        Record<RoutedKey, byte[]> toRecord(long now) {
            ByteBuffer value = ByteBuffer.allocate(1 + Long.BYTES + Integer.BYTES);
            value.put(FINISHED).putLong(runId).putInt(task);
            return new Record<>(new RoutedKey(Route.LISTINGS, new byte[0]), value.array(), now);
        }
    }

    static Listing read(byte[] key, byte[] value) {
        ByteBuffer in = ByteBuffer.wrap(value);
        return switch (in.get()) {
            case UNLISTED, LISTED -> new Dataset(new String(key, StandardCharsets.UTF_8), value[0] == LISTED);
            case FINISHED -> new Finished(in.getLong(), in.getInt());
            default ->
                throw new IllegalStateException("a listing has format " + value[0] + ", which needs a newer Byline");
        };
    }
}
