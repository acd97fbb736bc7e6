package byline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.formats.avro.typeutils.GenericRecordAvroTypeInfo;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Decodes a record of a known schema, with Avro's fast reader, and adds its key as the column {@code block}. */
final class KeyedEvents implements KafkaRecordDeserializationSchema<GenericRecord> {
    private static final long serialVersionUID = 1;
    private static final String BLOCK = "block";
    private static final int WIRE_HEADER_BYTES = 5;

    private final Schema written;
    private transient @Nullable DatumReader<GenericRecord> reader;
    private transient @Nullable BinaryDecoder decoder;

    KeyedEvents(Schema written) {
        this.written = written;
    }

    static Schema withBlock(Schema schema) {
        List<Schema.Field> fields = new ArrayList<>();
        schema.getFields().forEach(field -> fields.add(new Schema.Field(field, field.schema())));
        fields.add(new Schema.Field(BLOCK, Schema.create(Schema.Type.STRING), null, ""));
        return Schema.createRecord(schema.getName(), null, schema.getNamespace(), false, fields);
    }

    static String block(GenericRecord event) {
        return event.get(BLOCK).toString();
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<GenericRecord> out) throws IOException {
        if (reader == null) {
            reader = new GenericData().getFastReaderBuilder().createDatumReader(written, withBlock(written));
        }
        byte[] value = record.value();
        decoder =
                DecoderFactory.get().binaryDecoder(value, WIRE_HEADER_BYTES, value.length - WIRE_HEADER_BYTES, decoder);
        GenericRecord event = reader.read(null, decoder);
        event.put(BLOCK, new String(record.key(), UTF_8));
        out.collect(event);
    }

    @Override
    public TypeInformation<GenericRecord> getProducedType() {
        return new GenericRecordAvroTypeInfo(withBlock(written));
    }
}
