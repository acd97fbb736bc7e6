package byline.serdes.event;

import byline.serdes.ShippedSchema;
import byline.serdes.registry.SchemaRegistry;
import byline.serdes.wire.AvroInput;
import byline.serdes.wire.AvroOutput;
import byline.serdes.wire.Envelope;
import byline.serdes.wire.RecordOpener;
import byline.serdes.wire.UndecodableException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/** {@link Published} events in Confluent's wire format. It is thread-safe. */
public final class PublishedSerde implements Serde<Published> {
    private final SchemaRegistry registry;
    private final RecordOpener opener;
    private final Map<String, Integer> ids = new ConcurrentHashMap<>();

    public PublishedSerde(SchemaRegistry registry) {
        this.registry = registry;
        opener = new RecordOpener(registry, ShippedSchema.published());
    }

    /**
     * Registers the schema for a topic now, rather than at its first event. A subject that has the schema already is
     * only read, so a registry that Byline may not write to will do.
     */
    public void register(String topic) {
        if (!ids.containsKey(topic)) {
            String subject = SchemaRegistry.subjectOf(topic);
            String schema = ShippedSchema.published().text();
            ids.put(topic, registry.lookUp(subject, schema).orElseGet(() -> registry.register(subject, schema)));
        }
    }

    @Override
    public Serializer<Published> serializer() {
        return (topic, event) -> event == null ? null : write(topic, event);
    }

    @Override
    public Deserializer<Published> deserializer() {
        return (topic, value) -> value == null ? null : read(topic, value);
    }

    private byte[] write(String topic, Published event) {
        register(topic);
        AvroOutput out = new AvroOutput(256);
        Envelope.writePrefix(Objects.requireNonNull(ids.get(topic)), out);
        out.writeString(event.manifestUri());
        out.writeString(event.manifestSha256());
        out.writeLong(event.generation());
        out.writeArray(event.changedTables(), out::writeString);
        out.writeBoolean(event.caughtUp());
        out.writeLong(event.signatures());
        out.writeLong(event.unseededSignatures());
        out.writeLong(event.papersWithoutVector());
        out.writeLong(event.withheldRows());
        return out.cut(0);
    }

    private synchronized Published read(String topic, byte[] value) {
        try {
            AvroInput in = opener.open(topic, value, null);
            return new Published(
                    in.readString("manifest_uri"),
                    in.readString("manifest_sha256"),
                    in.readLong("generation"),
                    EventEncoding.list(in, "changed_tables", in::readString),
                    in.readBoolean("caught_up"),
                    in.readLong("signatures"),
                    in.readLong("unseeded_signatures"),
                    in.readLong("papers_without_vector"),
                    in.readLong("withheld_rows"));
        } catch (UndecodableException e) {
            throw new SerializationException(e.getMessage(), e);
        }
    }
}
