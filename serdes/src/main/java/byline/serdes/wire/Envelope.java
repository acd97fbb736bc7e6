package byline.serdes.wire;

import byline.serdes.registry.SchemaId;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Confluent's wire format: which schema wrote a value, and where in the value its Avro starts. */
public record Envelope(SchemaId schemaId, int start) {
    public static final String HEADER = "__value_schema_id";

    private static final byte NUMBER_MAGIC = 0;
    private static final byte GUID_MAGIC = 1;
    private static final int NUMBER_BYTES = 1 + Integer.BYTES;
    private static final int GUID_BYTES = 1 + 2 * Long.BYTES;

    /** The last header decides, as in Confluent's clients. Without one, the value starts with the id. */
    static Envelope of(byte[] value, @Nullable Headers headers) throws UndecodableException {
        Header header = headers == null ? null : headers.lastHeader(HEADER);
        byte[] named = header == null ? null : header.value();
        return named == null ? prefix(value, "value") : new Envelope(prefix(named, HEADER).schemaId, 0);
    }

    /** Starts a value in the form that every consumer reads. */
    public static void writePrefix(int schemaId, AvroOutput out) {
        out.writeRaw(
                ByteBuffer.allocate(NUMBER_BYTES)
                        .put(NUMBER_MAGIC)
                        .putInt(schemaId)
                        .array(),
                0,
                NUMBER_BYTES);
    }

    private static Envelope prefix(byte[] bytes, String place) throws UndecodableException {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        if (bytes.length >= NUMBER_BYTES && bytes[0] == NUMBER_MAGIC) {
            return new Envelope(new SchemaId.Numbered(buffer.getInt(1)), NUMBER_BYTES);
        }
        if (bytes.length >= GUID_BYTES && bytes[0] == GUID_MAGIC) {
            return new Envelope(new SchemaId.Guid(new UUID(buffer.getLong(1), buffer.getLong(9))), GUID_BYTES);
        }
        throw new UndecodableException(
                place + " does not start with a schema id in Confluent's wire format",
                Utf8.show(bytes, 0, bytes.length));
    }
}
