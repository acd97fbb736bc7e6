package byline.serdes.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.EventType;
import byline.serdes.Records;
import byline.serdes.event.EventDeserializer;
import byline.serdes.event.EventSerializer;
import byline.serdes.registry.MemorySchemaRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random and damaged records of random writer schemas, read by the checker and by Avro's resolving reader. */
class CheckerFuzzTest {
    private static final int DIMENSION = 19;
    private static final List<String> TEXTS =
            List.of("a", "b", "Ada Quill", "é李😀", "a longer text, all of it ASCII", " ", "");

    private final MemorySchemaRegistry registry = new MemorySchemaRegistry();
    private final EventChecker checker =
            new EventChecker(registry, new AcceptedVectors(Set.of(EntityKind.SPECTER, EntityKind.SPECTER2), DIMENSION));
    private final Random random = new Random(1);
    private int accepted;

    @ParameterizedTest
    @EnumSource(EventType.class)
    void anUndamagedRecordIsJudgedAsItsPlainFormIs(EventType type) throws IOException {
        for (int round = 0; round < 30; round++) {
            Schema writer = round % 3 == 0 ? type.schema() : evolved(type.schema());
            int id = registry.register("t-value", writer.toString());
            for (int i = 0; i < 100; i++) {
                byte[] avro = Records.encode(writer, datum(writer), random.nextBoolean());
                byte[] plain = plain(type, writer, avro);
                assertThat(verdict(type, Records.framed(id, avro))).isEqualTo(verdict(type, plain));

                EventDeserializer events = new EventDeserializer(registry, type);
                assertThat(new EventSerializer(registry)
                                .serialize("t", events.deserialize("t", Records.framed(id, avro))))
                        .isEqualTo(plain);
            }
        }
        assertThat(accepted).isGreaterThan(300);
    }

    @ParameterizedTest
    @EnumSource(EventType.class)
    void aDamagedRecordIsRefusedOrMeansWhatAvroSaysItMeans(EventType type) throws IOException {
        for (int round = 0; round < 30; round++) {
            Schema writer = round % 3 == 0 ? type.schema() : evolved(type.schema());
            int id = registry.register("t-value", writer.toString());
            for (int i = 0; i < 300; i++) {
                byte[] avro = damaged(Records.encode(writer, datum(writer), false));
                String verdict = verdict(type, Records.framed(id, avro));
                if (!verdict.startsWith("bad")) {
                    assertThat(verdict).isEqualTo(verdict(type, plain(type, writer, avro)));
                }
            }
        }
        assertThat(accepted).isGreaterThan(100);
    }

    private byte[] plain(EventType type, Schema writer, byte[] avro) throws IOException {
        // Avro wants four bytes left for each float, even where the writer wrote shorter longs.
        byte[] padded = Arrays.copyOf(avro, 4 * avro.length);
        GenericData data = new GenericData().setFastReaderEnabled(false);
        Object datum = new GenericDatumReader<>(writer, type.schema(), data)
                .read(null, DecoderFactory.get().binaryDecoder(padded, null));
        return Records.framed(
                registry.register("t-value", type.shipped().text()), Records.encode(type.schema(), datum, false));
    }

    private String verdict(EventType type, byte[] value) {
        try {
            CheckedEvent event = checker.check(type, "t", new byte[] {'b'}, value, null);
            accepted++;
            return Arrays.deepToString(new Object[] {
                event.kind(),
                event.id(),
                event.otherId(),
                event.deleted(),
                event.version(),
                event.authored(),
                meaning(event)
            });
        } catch (BadRecordException e) {
            return "bad: " + e.getMessage();
        }
    }

    /** An Avro body's values, since arrays and numbers have several encodings. */
    private static Object meaning(CheckedEvent event) {
        byte[] body = EventCheckerTest.body(event);
        if (event.deleted() || (event.kind() != EntityKind.SIGNATURE && event.kind() != EntityKind.METADATA)) {
            return body;
        }
        List<Schema.Field> fields = event.kind() == EntityKind.SIGNATURE
                ? EventType.SIGNATURE.schema().getFields().subList(3, 13)
                : EventType.PAPER.schema().getFields().subList(4, 12);
        try {
            BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(body, null);
            List<Object> values = new ArrayList<>();
            for (Schema.Field field : fields) {
                values.add(new GenericDatumReader<>(field.schema()).read(null, decoder));
            }
            assertThat(decoder.isEnd()).isTrue();
            return values;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] damaged(byte[] avro) {
        if (random.nextInt(8) == 0) {
            return Arrays.copyOf(avro, random.nextInt(avro.length + 3));
        }
        for (int hits = 1 + random.nextInt(2); hits > 0; hits--) {
            avro[random.nextInt(avro.length)] = (byte) (random.nextBoolean() ? random.nextInt(6) : random.nextInt(256));
        }
        return avro;
    }

    /** Drops, adds and shuffles fields, and turns unions and enums round. */
    private Schema evolved(Schema ours) {
        List<Schema.Field> fields = new ArrayList<>();
        for (Schema.Field field : ours.getFields()) {
            if (!field.hasDefaultValue() || random.nextInt(8) > 0) {
                fields.add(
                        new Schema.Field(field.name(), random.nextBoolean() ? field.schema() : varied(field.schema())));
            }
        }
        String extra = "{'type':'map','values':['null','double','bytes',{'type':'array','items':'boolean'}]}";
        fields.add(new Schema.Field("extra", new Schema.Parser().parse(extra.replace('\'', '"'))));
        Collections.shuffle(fields, random);
        return Schema.createRecord(ours.getName(), null, ours.getNamespace(), false, fields);
    }

    private Schema varied(Schema type) {
        return switch (type.getType()) {
            case UNION ->
                Schema.createUnion(
                        varied(type.getTypes().get(1)), type.getTypes().get(0));
            case STRING -> Schema.create(Schema.Type.BYTES);
            case FLOAT -> Schema.create(Schema.Type.LONG);
            case ARRAY -> Schema.createArray(varied(type.getElementType()));
            case RECORD -> evolved(type);
            case ENUM ->
                Schema.createEnum(
                        type.getName(),
                        null,
                        type.getNamespace(),
                        type.getEnumSymbols().stream()
                                .sorted(Comparator.reverseOrder())
                                .toList());
            default -> type;
        };
    }

    private Object datum(Schema schema) {
        return switch (schema.getType()) {
            case BOOLEAN -> random.nextInt(4) == 0;
            case LONG -> random.nextInt(10) == 0 ? random.nextLong() : (long) random.nextInt(9);
            case FLOAT -> Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> random.nextDouble();
            case STRING -> pick(TEXTS);
            case BYTES -> ByteBuffer.wrap(pick(TEXTS).getBytes(UTF_8));
            case ENUM -> new GenericData.EnumSymbol(schema, pick(schema.getEnumSymbols()));
            case UNION -> datum(pick(schema.getTypes()));
            case MAP -> Collections.singletonMap("k", datum(schema.getValueType()));
            case ARRAY ->
                Stream.generate(() -> datum(schema.getElementType()))
                        .limit(length(schema.getElementType()))
                        .toList();
            case RECORD -> {
                GenericRecord record = new GenericData.Record(schema);
                schema.getFields().forEach(field -> record.put(field.pos(), datum(field.schema())));
                yield record;
            }
            default -> null;
        };
    }

    private int length(Schema item) {
        boolean vector = item.getType() == Schema.Type.FLOAT || item.getType() == Schema.Type.LONG;
        return vector && random.nextInt(5) > 0 ? DIMENSION : random.nextInt(5);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
