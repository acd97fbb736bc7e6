package byline.serdes.event;

import byline.serdes.EventType;
import org.jspecify.annotations.Nullable;

/** Sets or deletes one entity in one block. The block is not part of the event: it is the Kafka record's key. */
public sealed interface Event permits SignatureEvent, PaperEvent, SeedEvent {
    EventType type();

    boolean deleted();

    /** Of an entity's events the highest version wins, and the later among equals. Null ranks below every number. */
    @Nullable
    Long version();

    Event withVersion(@Nullable Long version);

    /** The delete of this event's entity, with no version and only the fields that name the entity. */
    Event asDelete();
}
