package byline.cli.ingest;

import static byline.cli.console.Counts.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.check.BadRecordException;
import byline.serdes.check.EntityKind;
import byline.serdes.check.EventChecker;
import byline.serdes.event.Event;
import byline.serdes.event.EventSerializer;
import byline.serdes.wire.Utf8;
import byline.topology.cluster.Topics;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SerializationException;

/** Checks events by the topology's own rules, passes on the good ones, and reports the bad ones. */
final class Outbox {
    /** An event that passed its checks. */
    record Letter(ProducerRecord<byte[], byte[]> record, EntityKind kind) {}

    /** The reading and sending of one entry. */
    interface Entry {
        void send() throws BadEntryException, IOException;
    }

    private final Topics topics;
    private final EventSerializer serializer;
    private final ThreadLocal<EventChecker> checkers;
    private final Consumer<ProducerRecord<byte[], byte[]>> producer;
    private final PrintStream err;
    private final long[] sentByKind = new long[EntityKind.values().length];
    private final AtomicLong sent = new AtomicLong();
    private final Map<String, Long> notes = new LinkedHashMap<>();
    private long badEntries;

    Outbox(
            Topics topics,
            EventSerializer serializer,
            Supplier<EventChecker> checkers,
            Consumer<ProducerRecord<byte[], byte[]>> producer,
            PrintStream err) {
        this.topics = topics;
        this.serializer = serializer;
        this.checkers = ThreadLocal.withInitial(checkers);
        this.producer = producer;
        this.err = err;
    }

    /** Encodes and checks an event. Any thread may call this and {@link #progress}, but only one the other methods. */
    Letter seal(String block, Event event) throws BadEntryException {
        if (!Utf8.isEncodable(block)) {
            throw new BadEntryException("block holds half of a surrogate pair");
        }
        String topic = topics.input(event.type());
        byte[] key = block.getBytes(UTF_8);
        try {
            byte[] value = serializer.serialize(topic, event);
            EntityKind kind =
                    checkers.get().check(event.type(), topic, key, value, null).kind();
            return new Letter(new ProducerRecord<>(topic, key, value), kind);
        } catch (BadRecordException | SerializationException e) {
            throw new BadEntryException(String.valueOf(e.getMessage()));
        }
    }

    void send(Letter letter) {
        producer.accept(letter.record());
        sentByKind[letter.kind().ordinal()]++;
        sent.incrementAndGet();
    }

    void send(String block, Event event) throws BadEntryException {
        send(seal(block, event));
    }

    /** Sends an entry or, if it is bad, reports it and goes on. */
    void attempt(Supplier<String> place, Entry entry) throws IOException {
        try {
            entry.send();
        } catch (BadEntryException e) {
            reject(place.get(), String.valueOf(e.getMessage()));
        }
    }

    void reject(String place, String problem) {
        reject(place + ": " + problem);
    }

    void reject(String placeAndProblem) {
        badEntries++;
        remark(placeAndProblem);
    }

    /** Says something on standard error now. */
    void remark(String line) {
        err.println(line.replaceAll("\\p{Cc}", "?"));
    }

    /** Adds a remark to the summary, once however often it is made. */
    void note(String remark) {
        notes.put(remark, -1L);
    }

    /** Counts towards a remark that ends with its count. */
    void tally(String remark, long count) {
        if (count > 0) {
            notes.merge(remark, count, Long::sum);
        }
    }

    String progress() {
        return "Sent " + count(sent.get(), "event");
    }

    IngestSummary summary(Duration elapsed) {
        long signatures = sent(EntityKind.SIGNATURE);
        long papers = sent(EntityKind.METADATA);
        long vectors = sent(EntityKind.SPECTER) + sent(EntityKind.SPECTER2);
        List<String> remarks = new ArrayList<>();
        notes.forEach((remark, count) ->
                remarks.add(count < 0 ? remark : String.format(Locale.ROOT, "%s: %,d", remark, count)));
        return new IngestSummary(
                sent.get(),
                signatures,
                papers,
                vectors,
                sent.get() - signatures - papers - vectors,
                badEntries,
                remarks,
                elapsed);
    }

    private long sent(EntityKind kind) {
        return sentByKind[kind.ordinal()];
    }
}
