package byline.serdes.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import byline.serdes.EventType;
import byline.serdes.Records;
import byline.serdes.event.Event;
import byline.serdes.event.EventSerializer;
import byline.serdes.event.PaperAuthor;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import byline.serdes.registry.MemorySchemaRegistry;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EventCheckerTest {
    private static final String TOPIC = "events";
    private static final byte[] BLOCK = "a quill".getBytes(UTF_8);

    private final MemorySchemaRegistry registry = new MemorySchemaRegistry();
    private final EventChecker checker =
            new EventChecker(registry, new AcceptedVectors(Set.of(EntityKind.SPECTER2), 3));

    @Test
    void aSignaturesBodyIsASliceOfTheValueFromItsPaperIdOn() throws Exception {
        byte[] value = bytes(SignatureEvent.builder("s1", "p1", 2).build().withVersion(7L));

        CheckedEvent event = checker.check(EventType.SIGNATURE, TOPIC, BLOCK, value, null);

        assertThat(event.bytes()).isSameAs(value);
        assertThat(event.id()).asString(UTF_8).isEqualTo("s1");
        assertThat(event.version()).isEqualTo(7);
        assertThat(body(event)).isEqualTo(Records.hex("02 04 7031 02 04 00000000 00 0000 00"));
    }

    @Test
    void aVectorsBodyIsItsLittleEndianValues() throws Exception {
        CheckedEvent event = check(vector(1, -2, Float.MAX_VALUE));

        assertThat(event.kind()).isEqualTo(EntityKind.SPECTER2);
        assertThat(body(event)).isEqualTo(Records.hex("0000803f 000000c0 ffff7f7f"));
    }

    @Test
    void authorsAreSortedAndBlankOnesLeftOut() throws Exception {
        CheckedEvent untidy = check(PaperEvent.metadata("p")
                .title("T")
                .author(5, "E")
                .author(1, "\u00a0 \u001f")
                .author(-2, "B")
                .build());
        CheckedEvent tidy = check(PaperEvent.metadata("p")
                .title("T")
                .author(-2, "B")
                .author(5, "E")
                .build());

        assertThat(body(untidy)).isEqualTo(body(tidy));
        assertThat(untidy.authored()).isTrue();
        assertThat(check(PaperEvent.metadata("p").authors(" ", "").build()).authored())
                .isFalse();
        assertThat(check(PaperEvent.metadata("p").build()).authored()).isFalse();
    }

    @Test
    void aDisallowedPairPutsTheSmallerUtf8FirstAndAnExclusionKeepsItsDirection() throws Exception {
        // UTF-16 would order these two the other way round.
        CheckedEvent pair = check(SeedEvent.disallow("😀", "\uff21"));
        CheckedEvent exclusion = check(SeedEvent.exclusion("b", "a"));

        assertThat(pair.id()).asString(UTF_8).isEqualTo("\uff21");
        assertThat(pair.otherId()).asString(UTF_8).isEqualTo("😀");
        assertThat(exclusion.id()).asString(UTF_8).isEqualTo("b");
    }

    @ParameterizedTest
    @EnumSource(SeedKind.class)
    void onlyAssignmentsAndPredictionsHaveABodyAndOnlyPairsAnotherId(SeedKind kind) throws Exception {
        CheckedEvent event = check(new SeedEvent("a", kind, false, null, "c", "b"));

        assertThat(event.kind().name()).isEqualTo(kind.name());
        assertThat(body(event))
                .asString(UTF_8)
                .isEqualTo(kind == SeedKind.ASSIGNMENT || kind == SeedKind.PREDICTION ? "c" : "");
        assertThat(event.otherId()).asString(UTF_8).isEqualTo(event.kind().isPair() ? "b" : "");
    }

    @Test
    void aDeleteNeedsOnlyItsIdsAndWhateverElseItCarriesIsIgnored() throws Exception {
        List<PaperAuthor> repeated = List.of(new PaperAuthor(0, "A"), new PaperAuthor(0, "B"));
        List<Event> deletes = List.of(
                SignatureEvent.delete("s"),
                PaperEvent.delete("p", PaperPart.SPECTER2),
                new PaperEvent(
                        "p",
                        PaperPart.METADATA,
                        true,
                        1L,
                        "T",
                        true,
                        null,
                        null,
                        1L << 40,
                        null,
                        null,
                        repeated,
                        new float[] {Float.NaN}),
                SeedEvent.delete("s", SeedKind.ASSIGNMENT),
                new SeedEvent("s", SeedKind.PREDICTION, true, null, "c", null));
        for (Event delete : deletes) {
            CheckedEvent event = check(delete);
            assertThat(event.deleted()).isTrue();
            assertThat(event.authored()).isFalse();
            assertThat(body(event)).isEmpty();
        }
    }

    @Test
    void eachBrokenRuleIsNamedWithItsFieldAndValue() {
        assertBad(SignatureEvent.builder(" \t", "p", 0).build(), "signature_id is blank: \" \\u0009\"");
        assertBad(SignatureEvent.builder("s", "", 0).build(), "paper_id is blank: \"\"");
        assertBad(signature(null, 0L), "paper_id is missing");
        assertBad(signature("p", null), "author_position is missing");
        assertBad(PaperEvent.metadata("").build(), "paper_id is blank: \"\"");
        assertBad(PaperEvent.metadata("p").year(1L << 31).build(), "year is outside int32: 2147483648");
        assertBad(
                PaperEvent.metadata("p")
                        .author(3, "A")
                        .author(1, "B")
                        .author(3, "")
                        .build(),
                "authors.position is repeated: 3");
        assertBad(vector(1, 2), "embedding does not have 3 values: 2");
        assertBad(vector(), "embedding does not have 3 values: 0");
        assertBad(vector(1, Float.NaN, 3), "embedding holds a value that is not finite: NaN at index 1");
        assertBad(
                vector(1, 2, Float.NEGATIVE_INFINITY),
                "embedding holds a value that is not finite: -Infinity at index 2");
        assertBad(
                PaperEvent.vector("p", PaperPart.SPECTER, new float[3]),
                "part is a model that --embeddings does not list: SPECTER");
        assertBad(new SeedEvent("s", SeedKind.PREDICTION, false, null, null, null), "cluster_id is missing");
        assertBad(SeedEvent.assignment("s", "\u3000"), "cluster_id is blank: \"\\u3000\"");
        assertBad(SeedEvent.delete("s", SeedKind.DISALLOW), "other_signature_id is missing");
        assertBad(SeedEvent.exclusion("s", "s"), "other_signature_id equals signature_id: \"s\"");
    }

    @Test
    void limitsAreInBytesAndInclusive() throws Exception {
        assertThat(check(SeedEvent.altered("é".repeat(256))).id()).hasSize(512);
        assertBad(
                SeedEvent.altered("é".repeat(256) + "x"),
                "signature_id is over 512 bytes: \"" + "é".repeat(30) + "\"... (513 bytes)");

        int room = 1_000_000 - bytes(titled(999_000)).length + 999_000;
        assertThat(check(titled(room)).bytes()).hasSize(1_000_000);
        assertBad(titled(room + 1), "value is over 1,000,000 bytes: 1000001");
    }

    @Test
    void theKeyAndTheValueMustBeThere() {
        byte[] value = bytes(SeedEvent.altered("s"));

        assertThat(failure(null, value)).hasMessage("key (the block) is missing");
        assertThat(failure(new byte[0], value)).hasMessage("key (the block) is blank: \"\"");
        assertThat(failure(Records.hex("61ff"), value)).hasMessage("key (the block) is not valid UTF-8: \"a\\xff\"");
        assertThat(failure("k".repeat(513).getBytes(UTF_8), value).reason())
                .isEqualTo("key (the block) is over 512 bytes");
        assertThat(failure(BLOCK, null)).hasMessageStartingWith("value is null");
        assertThat(failure(BLOCK, "{\"a\":1}".getBytes(UTF_8)).reason()).contains("wire format");
        assertThat(failure(BLOCK, null).getStackTrace()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            feffffff0f 73                 | signature_id claims a length that the record cannot hold: 2147483647
            01                            | signature_id claims a length that the record cannot hold: -1
            06 eda080 04 00 00 00 00      | signature_id is not valid UTF-8: "\\xed\\xa0\\x80"
            0273 0a 00 00 00 00           | kind has a branch or symbol that its schema lacks: 5
            0273 04 02 00 00 00           | deleted is not a boolean: 2
            0273 04 00 02 ffffffffffffffffff02 | version holds a number of more than 64 bits
            0273 04 00 00 00              | value ends within other_signature_id
            0273 04 00 00 00 00 41        | value goes on after its last field: "A"
            """)
    void bytesThatDoNotDecodeNameTheirField(String avro, String message) {
        int id = registry.register(TOPIC + "-value", EventType.SEED.shipped().text());

        assertThat(failure(BLOCK, Records.framed(id, Records.hex(avro)))).hasMessage(message);
    }

    @Test
    void theLastSchemaHeaderNamesTheSchemaOfABareValue() throws Exception {
        byte[] framed = bytes(SeedEvent.assignment("s", "c"));
        UUID guid = registry.guid(1);
        byte[] header = ByteBuffer.allocate(17)
                .put((byte) 1)
                .putLong(guid.getMostSignificantBits())
                .putLong(guid.getLeastSignificantBits())
                .array();
        Headers headers =
                new RecordHeaders().add("__value_schema_id", new byte[] {9}).add("__value_schema_id", header);

        CheckedEvent event =
                checker.check(EventType.SEED, TOPIC, BLOCK, Arrays.copyOfRange(framed, 5, framed.length), headers);

        assertThat(body(event)).asString(UTF_8).isEqualTo("c");
    }

    private static SignatureEvent signature(String paperId, Long position) {
        return new SignatureEvent(
                "s", false, null, paperId, position, null, null, null, null, List.of(), null, null, List.of());
    }

    private static PaperEvent titled(int length) {
        return PaperEvent.metadata("p").title("t".repeat(length)).build();
    }

    private static PaperEvent vector(float... values) {
        return PaperEvent.vector("p", PaperPart.SPECTER2, values);
    }

    private void assertBad(Event event, String message) {
        assertThatThrownBy(() -> check(event))
                .isInstanceOf(BadRecordException.class)
                .hasMessage(message);
    }

    private BadRecordException failure(byte[] key, byte[] value) {
        return catchThrowableOfType(
                BadRecordException.class, () -> checker.check(EventType.SEED, TOPIC, key, value, null));
    }

    private CheckedEvent check(Event event) throws BadRecordException {
        return checker.check(event.type(), TOPIC, BLOCK, bytes(event), new RecordHeaders());
    }

    private byte[] bytes(Event event) {
        return new EventSerializer(registry).serialize(TOPIC, event);
    }

    static byte[] body(CheckedEvent event) {
        return Arrays.copyOfRange(event.bytes(), event.bodyStart(), event.bodyEnd());
    }
}
