package byline.topology.streams;

import byline.serdes.check.BadRecordException;
import byline.topology.streams.RoutedKey.Route;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** A refused record as it was received, with the reason and its origin added as headers of UTF-8 text. */
public final class DeadLetter {
    /** Names the field and the value. */
    public static final String REASON = "byline.reason";
    /** The reason without the value, which records that break one rule share. */
    public static final String RULE = "byline.rule";

    public static final String TOPIC = "byline.topic";
    public static final String PARTITION = "byline.partition";
    public static final String OFFSET = "byline.offset";
    /** The record's own timestamp. The dead letter has the time of its refusal, from which its retention counts. */
    public static final String TIMESTAMP = "byline.timestamp";
    /** Present if the key, the value or the headers were cut short to fit a topic's default limit of 1 MiB. */
    public static final String CUT_SHORT = "byline.cut-short";

    private static final int ROOM = 1_030_000;
    private static final int ROOM_FOR_HEADERS = 20_000;
    private static final int HEADER_OVERHEAD = 10;

    private final Headers headers = new RecordHeaders();
    private int room = ROOM;
    private boolean cutShort;

    private DeadLetter() {}

    static Record<RoutedKey, byte[]> of(
            Record<byte[], byte[]> received, RecordMetadata origin, BadRecordException reason, long now) {
        DeadLetter letter = new DeadLetter();
        letter.copyHeaders(received.headers());
        byte[] key = letter.fit(received.key());
        byte[] value = letter.fit(received.value());
        letter.add(REASON, String.valueOf(reason.getMessage()));
        letter.add(RULE, reason.reason());
        letter.add(TOPIC, origin.topic());
        letter.add(PARTITION, origin.partition());
        letter.add(OFFSET, origin.offset());
        letter.add(TIMESTAMP, received.timestamp());
        if (letter.cutShort) {
            letter.add(CUT_SHORT, true);
        }
        return new Record<>(new RoutedKey(Route.DEAD_LETTERS, key), value, now, letter.headers);
    }

    private void copyHeaders(Headers received) {
        for (Header header : received) {
            int size =
                    HEADER_OVERHEAD + 3 * header.key().length() + (header.value() == null ? 0 : header.value().length);
            if (ROOM - room + size <= ROOM_FOR_HEADERS) {
                headers.add(header);
                room -= size;
            } else {
                cutShort = true;
            }
        }
    }

    private byte @Nullable [] fit(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        cutShort |= bytes.length > room;
        byte[] kept = bytes.length > room ? Arrays.copyOf(bytes, room) : bytes;
        room -= kept.length;
        return kept;
    }

    private void add(String name, Object value) {
        String text = value.toString();
        headers.add(name, text.substring(0, Math.min(text.length(), 2_000)).getBytes(StandardCharsets.UTF_8));
    }
}
