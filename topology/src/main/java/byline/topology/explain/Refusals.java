package byline.topology.explain;

import byline.serdes.EventType;
import byline.serdes.check.BadRecordException;
import byline.serdes.check.EntityKind;
import byline.serdes.event.Event;
import byline.serdes.event.EventDeserializer;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SignatureEvent;
import byline.serdes.registry.SchemaRegistry;
import byline.topology.cluster.Topics;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;

/** Collects one block's records that broke a rule, from any thread. It keeps the latest few of each entity. */
final class Refusals {
    private static final int KEPT = 5;
    private static final Comparator<Trace.Refusal> BY_AGE = Comparator.comparing(
            Trace.Refusal::origin, Comparator.comparing(Origin::time).thenComparingLong(Origin::offset));

    private record Subject(boolean isPaper, String id) {}

    private final Map<String, EventDeserializer> readers = new HashMap<>();
    private final Map<Subject, PriorityQueue<Trace.Refusal>> bySubject = new HashMap<>();

    Refusals(SchemaRegistry registry, Topics topics) {
        for (EventType type : EventType.values()) {
            readers.put(topics.input(type), new EventDeserializer(registry, type));
        }
    }

    synchronized void add(ConsumerRecord<byte[], byte[]> record, BadRecordException reason) {
        Trace.Refusal refusal = new Trace.Refusal(Origin.of(record), String.valueOf(reason.getMessage()));
        for (Subject subject : subjects(record)) {
            PriorityQueue<Trace.Refusal> latest =
                    bySubject.computeIfAbsent(subject, key -> new PriorityQueue<>(BY_AGE));
            latest.add(refusal);
            if (latest.size() > KEPT) {
                latest.remove();
            }
        }
    }

    /** Those that name the signature or the paper of one of the stories. */
    synchronized List<Trace.Refusal> about(List<Story> stories) {
        return stories.stream()
                .filter(story -> story.kind() == EntityKind.SIGNATURE || story.kind() == EntityKind.METADATA)
                .map(story -> bySubject.get(new Subject(story.kind() == EntityKind.METADATA, story.id())))
                .filter(Objects::nonNull)
                .flatMap(Collection::stream)
                .distinct()
                .sorted(BY_AGE)
                .toList();
    }

    private List<Subject> subjects(ConsumerRecord<byte[], byte[]> record) {
        Event event;
        try {
            event = Objects.requireNonNull(readers.get(record.topic()))
                    .deserialize(record.topic(), record.headers(), record.value());
        } catch (SerializationException undecodable) {
            return List.of();
        }
        return switch (event) {
            case null -> List.of();
            case SignatureEvent signature -> List.of(new Subject(false, signature.signatureId()));
            case PaperEvent paper -> List.of(new Subject(true, paper.paperId()));
            case SeedEvent seed ->
                Stream.concat(Stream.of(seed.signatureId()), Stream.ofNullable(seed.otherSignatureId()))
                        .distinct()
                        .map(id -> new Subject(false, id))
                        .toList();
        };
    }
}
