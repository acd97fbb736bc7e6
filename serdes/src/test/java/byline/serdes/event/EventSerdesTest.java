package byline.serdes.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.serdes.EventType;
import byline.serdes.ShippedSchema;
import byline.serdes.registry.MemorySchemaRegistry;
import byline.serdes.registry.RegistryException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.Test;

class EventSerdesTest {
    private static final SignatureEvent SIGNATURE = SignatureEvent.builder("s", "p", 1)
            .name("F", "M", "L")
            .suffix("Jr")
            .affiliations(List.of("A"))
            .orcid("O")
            .email("E")
            .sourceAuthorIds(List.of("I"))
            .build();
    private static final PaperEvent PAPER = PaperEvent.metadata("p")
            .title("T")
            .hasAbstract(true)
            .venue("V")
            .journalName("J")
            .year(2020)
            .language("en", false)
            .authors("A", "B")
            .build();

    private final MemorySchemaRegistry registry = new MemorySchemaRegistry();

    @Test
    void avroReadsEachFieldUnderTheNameThatJsonLinesGivesIt() throws IOException {
        ObjectMapper json = new ObjectMapper();
        for (Event event : List.of(
                SIGNATURE.withVersion(3L),
                PAPER,
                PaperEvent.vector("p", PaperPart.SPECTER, new float[] {0.5f}),
                SeedEvent.exclusion("a", "b").asDelete())) {
            byte[] value = new EventSerializer(registry).serialize("t", event);
            Map<?, ?> byAvro = json.readValue(avro(event.type().schema(), value).toString(), Map.class);
            Map<?, ?> line = json.readValue(JsonLines.format("b", event), Map.class);
            line.keySet().removeAll(Set.of("block", "type"));

            assertThat(new HashMap<Object, Object>(byAvro)).containsAllEntriesOf(line);
            assertThat(new EventDeserializer(registry, event.type()).deserialize("t", value))
                    .isEqualTo(event);
        }
    }

    @Test
    void jsonLinesLeavesDefaultsOut() {
        assertThat(JsonLines.format("a \"q\"", SeedEvent.assignment("s", "c")))
                .isEqualTo("{\"block\":\"a \\\"q\\\"\",\"type\":\"seed\",\"signature_id\":\"s\",\"cluster_id\":\"c\"}");
        assertThat(JsonLines.format("b", PAPER.asDelete().withVersion(0L)))
                .isEqualTo("{\"block\":\"b\",\"type\":\"paper\",\"paper_id\":\"p\",\"deleted\":true,\"version\":0}");
    }

    @Test
    void withoutAutoRegistrationTheSchemaMustBeThereAlready() {
        EventSerializer serializer = new EventSerializer(registry);
        serializer.configure(Map.of("auto.register.schemas", "false"), false);

        assertThatThrownBy(() -> serializer.serialize("t", PAPER))
                .isInstanceOf(RegistryException.class)
                .hasMessageContaining("t-value");
        assertThat(registry.subjects()).isEmpty();

        registry.register("other-value", "\"string\"");
        registry.register("t-value", EventType.PAPER.shipped().text());
        assertThat(serializer.serialize("t", PAPER)).startsWith(0, 0, 0, 0, 2);
    }

    @Test
    void halfASurrogatePairIsRefusedRatherThanReplaced() {
        assertThatThrownBy(() -> new EventSerializer(registry).serialize("t", SeedEvent.altered("a\ud83d")))
                .isInstanceOf(SerializationException.class);
    }

    @Test
    void aPublishedEventIsPlainAvroUnderItsTopicsSubject() throws IOException {
        Published event = new Published("s3://b/m.json", "ab", 2, List.of("papers"), true, 5, 4, 3, 1);
        try (PublishedSerde serde = new PublishedSerde(registry)) {
            byte[] value = serde.serializer().serialize("out", event);

            assertThat(registry.subjects()).containsExactly("out-value");
            assertThat(serde.deserializer().deserialize("out", value)).isEqualTo(event);
            assertThat(avro(ShippedSchema.published().parsed(), value)
                            .toString()
                            .replace('"', '\''))
                    .isEqualTo(
                            "{'manifest_uri': 's3://b/m.json', 'manifest_sha256': 'ab', 'generation': 2, 'changed_tables': ['papers'],"
                                    + " 'caught_up': true, 'signatures': 5, 'unseeded_signatures': 4, 'papers_without_vector': 3, 'withheld_rows': 1}");
        }
    }

    private static Object avro(Schema schema, byte[] value) throws IOException {
        return new GenericDatumReader<>(schema)
                .read(null, DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null));
    }
}
