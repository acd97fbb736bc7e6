package byline.serdes.check;

import byline.serdes.EventType;
import byline.serdes.registry.SchemaRegistry;
import byline.serdes.wire.AvroInput;
import byline.serdes.wire.RecordOpener;
import byline.serdes.wire.UndecodableException;
import byline.serdes.wire.Utf8;
import java.util.stream.Stream;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Applies every rule that a record must keep to be an event. Use one for each thread. */
public final class EventChecker {
    /** The size of the largest legal value. */
    public static final int MAX_VALUE_BYTES = 1_000_000;

    private static final String KEY = "key (the block)";

    private final RecordOpener[] openers;
    private final PaperRules papers;

    public EventChecker(SchemaRegistry registry, AcceptedVectors vectors) {
        openers = Stream.of(EventType.values())
                .map(type -> new RecordOpener(registry, type.shipped()))
                .toArray(RecordOpener[]::new);
        papers = new PaperRules(vectors);
    }

    /**
     * Checks one record. The result shares {@code key} and usually {@code value}, which must not change afterwards.
     *
     * @throws RegistryException if the record cannot be judged: the registry is down, refuses us or is the wrong one
     */
    public CheckedEvent check(
            EventType type, String topic, byte @Nullable [] key, byte @Nullable [] value, @Nullable Headers headers)
            throws BadRecordException {
        if (key == null) {
            throw new BadRecordException(KEY + " is missing");
        }
        if (!Utf8.isValid(key, 0, key.length)) {
            throw new BadRecordException(KEY + " is not valid UTF-8", Utf8.show(key, 0, key.length));
        }
        Ids.check(KEY, key, 0, key.length);
        if (value == null) {
            throw new BadRecordException("value is null (a delete is an event with deleted set to true)");
        }
        if (value.length > MAX_VALUE_BYTES) {
            throw new BadRecordException("value is over 1,000,000 bytes", Integer.toString(value.length));
        }
        try {
            AvroInput in = openers[type.ordinal()].open(topic, value, headers);
            return switch (type) {
                case SIGNATURE -> SignatureRules.check(key, in);
                case PAPER -> papers.check(key, in);
                case SEED -> SeedRules.check(key, in);
            };
        } catch (UndecodableException e) {
            throw new BadRecordException(e.reason(), e.value());
        }
    }
}
