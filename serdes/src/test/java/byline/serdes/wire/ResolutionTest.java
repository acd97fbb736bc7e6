package byline.serdes.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.serdes.EventType;
import byline.serdes.Records;
import byline.serdes.event.Event;
import byline.serdes.event.EventDeserializer;
import byline.serdes.event.SeedEvent;
import byline.serdes.registry.MemorySchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

class ResolutionTest {
    private static final String ID = "{'name':'signature_id','type':'string'}";

    private final MemorySchemaRegistry registry = new MemorySchemaRegistry();

    @Test
    void everyShippedDefaultEncodesAsOneZeroByte() {
        List<Schema.Field> defaulted = Stream.of(EventType.values())
                .flatMap(type -> type.schema().getFields().stream())
                .filter(Schema.Field::hasDefaultValue)
                .toList();

        assertThat(defaulted)
                .hasSize(29)
                .allSatisfy(field -> assertThat(
                                Records.encode(field.schema(), GenericData.get().getDefaultValue(field), false))
                        .containsExactly(0));
    }

    @Test
    void fieldsMayBeAddedDroppedReorderedAndPromotedUnderAnyRecordName() {
        Schema writer = Records.schema(
                "Claim",
                "{'name':'cluster_id','type':'bytes'},{'name':'note','type':{'type':'fixed','name':'F','size':2}},"
                        + "{'name':'version','type':['int','null']}," + ID);
        Object note = new GenericData.Fixed(writer.getField("note").schema(), new byte[2]);

        assertThat(read(Records.of(
                        writer,
                        "cluster_id",
                        ByteBuffer.wrap(new byte[] {'c'}),
                        "note",
                        note,
                        "version",
                        4,
                        "signature_id",
                        "s")))
                .isEqualTo(SeedEvent.assignment("s", "c").withVersion(4L));
    }

    @Test
    void aDroppedFieldIsLoggedOnceHoweverManyRecordsAndSchemasHaveIt() {
        String fields = ID + ",{'name':'remark','type':'string'}";
        Schema first = Records.schema("Remarked", fields);
        Schema second = Records.schema("Remarked", fields + ",{'name':'deleted','type':'boolean'}");
        PrintStream usual = System.err;
        var log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            read(Records.of(first, "signature_id", "s1", "remark", "a"));
            read(Records.of(first, "signature_id", "s2", "remark", "b"));
            read(Records.of(second, "signature_id", "s3", "remark", "c", "deleted", true));
        } finally {
            System.setErr(usual);
        }

        assertThat(log.toString(UTF_8)).hasLineCount(1).contains("Remarked", "remark", "which Byline drops");
    }

    @Test
    void aRenamedFieldIsFoundByItsAlias() {
        Schema writer =
                Records.schema("SeedEvent", ID + ",{'name':'profile','type':'string','aliases':['cluster_id']}");

        assertThat(read(Records.of(writer, "signature_id", "s", "profile", "c")))
                .isEqualTo(SeedEvent.assignment("s", "c"));
    }

    @Test
    void aNewSymbolFailsOnlyTheRecordsThatUseIt() {
        Schema writer = Records.schema(
                "SeedEvent",
                ID + ",{'name':'kind','type':{'type':'enum','name':'SeedKind','symbols':['GUESS','ALTERED']}}");

        assertThat(read(Records.of(writer, "signature_id", "s", "kind", "ALTERED")))
                .isEqualTo(SeedEvent.altered("s"));
        assertThatThrownBy(() -> read(Records.of(writer, "signature_id", "s", "kind", "GUESS")))
                .hasMessageStartingWith("kind is not one of")
                .hasMessageEndingWith("\"GUESS\"");
    }

    @Test
    void aTypeThatAvroDoesNotPromoteIsNamed() {
        Schema writer = Records.schema("SeedEvent", ID + ",{'name':'version','type':'double'}");

        assertThatThrownBy(() -> read(Records.of(writer, "signature_id", "s", "version", 1.0)))
                .hasMessage("version is not written as long: \"double\"");
        assertThatThrownBy(() -> read(Records.of(Records.schema("SeedEvent", ""))))
                .hasMessageStartingWith("signature_id is missing");
    }

    @Test
    void aUnionOfEventTypesYieldsOnlyTheTopicsOwn() {
        Schema both = Schema.createUnion(EventType.SIGNATURE.schema(), EventType.SEED.schema());
        GenericRecord seed = Records.of(EventType.SEED.schema(), "signature_id", "s", "cluster_id", "c");
        GenericRecord signature = Records.of(EventType.SIGNATURE.schema(), "signature_id", "s", "deleted", true);

        assertThat(read(both, Records.encode(both, seed, false))).isEqualTo(SeedEvent.assignment("s", "c"));
        assertThatThrownBy(() -> read(both, Records.encode(both, signature, false)))
                .hasMessage("value is not written as SeedEvent: \"byline.events.SignatureEvent\"");
    }

    @Test
    void bytesThatAreNotUtf8DoNotBecomeText() {
        Schema writer = Records.schema("SeedEvent", "{'name':'signature_id','type':'bytes'}");

        assertThatThrownBy(() -> read(writer, Records.hex("02ff")))
                .hasMessage("signature_id is not valid UTF-8: \"\\xff\"");
    }

    @Test
    void aDroppedFieldCannotClaimEndlessWorkOrDepth() {
        Schema nulls = Records.schema("SeedEvent", ID + ",{'name':'x','type':{'type':'array','items':'null'}}");
        Schema chain = Records.schema("SeedEvent", ID + ",{'name':'x','type':['null','SeedEvent']}");

        assertThat(read(nulls, Records.hex("0273 06 00")).deleted()).isFalse();
        assertThatThrownBy(() -> read(nulls, Records.hex("0273 feffffff0f 00")))
                .hasMessageContaining("too many values");
        assertThatThrownBy(() -> read(chain, Records.hex("0273 02".repeat(100_000))))
                .hasMessageContaining("nested too deeply");
    }

    @Test
    void promotionCannotGrowARecordPastTheLimit() {
        Schema writer = Records.schema(
                "PaperEvent",
                "{'name':'paper_id','type':'string'},{'name':'embedding','type':{'type':'array','items':'int'}}");
        byte[] value = Records.framed(
                registry, "t", Records.of(writer, "paper_id", "p", "embedding", Collections.nCopies(300_000, 0)));

        assertThatThrownBy(() -> new EventDeserializer(registry, EventType.PAPER).deserialize("t", value))
                .hasMessageStartingWith("embedding is over 1,000,000 bytes");
    }

    private Event read(GenericRecord record) {
        return read(record.getSchema(), Records.encode(record.getSchema(), record, false));
    }

    private Event read(Schema writer, byte[] avro) {
        byte[] value = Records.framed(registry.register("t-value", writer.toString()), avro);
        return new EventDeserializer(registry, EventType.SEED).deserialize("t", value);
    }
}
