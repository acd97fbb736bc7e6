package byline.serdes;

import byline.serdes.registry.SchemaRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Makes and reads records with Avro's own generic classes, as an independent producer would. */
public final class Records {
    private Records() {}

    /** A record schema from its fields' JSON, written with single quotes. */
    public static Schema schema(String name, String fields) {
        return new Schema.Parser()
                .parse(("{'type':'record','name':'" + name + "','fields':[" + fields + "]}").replace('\'', '"'));
    }

    /** A record from alternating field names and values. */
    public static GenericRecord of(Schema schema, Object... fields) {
        GenericRecordBuilder builder = new GenericRecordBuilder(schema);
        for (int i = 0; i < fields.length; i += 2) {
            Schema type = schema.getField((String) fields[i]).schema();
            boolean symbol = type.getType() == Schema.Type.ENUM;
            builder.set((String) fields[i], symbol ? new GenericData.EnumSymbol(type, fields[i + 1]) : fields[i + 1]);
        }
        return builder.build();
    }

    public static byte[] encode(Schema schema, Object datum, boolean inBlocks) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder encoder = inBlocks
                ? new EncoderFactory().configureBlockSize(64).blockingBinaryEncoder(bytes, null)
                : EncoderFactory.get().binaryEncoder(bytes, null);
        try {
            new GenericDatumWriter<>(schema).write(datum, encoder);
            encoder.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static byte[] framed(int schemaId, byte[] avro) {
        return ByteBuffer.allocate(5 + avro.length)
                .put((byte) 0)
                .putInt(schemaId)
                .put(avro)
                .array();
    }

    /** Registers the record's schema for the topic, and returns the record in the wire format. */
    public static byte[] framed(SchemaRegistry registry, String topic, GenericRecord record) {
        int id = registry.register(topic + "-value", record.getSchema().toString());
        return framed(id, encode(record.getSchema(), record, false));
    }

    public static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
