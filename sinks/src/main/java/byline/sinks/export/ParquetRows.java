package byline.sinks.export;

import byline.sinks.manifest.Json;
import byline.sinks.read.ColumnView;
import byline.sinks.read.TableReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.jspecify.annotations.Nullable;

/** Hands the rows of record batches to Parquet's writer. */
final class ParquetRows extends WriteSupport<ParquetRows.Row> {
    /** A row of the reader's current batch, and the block that it belongs to. */
    record Row(TableReader reader, int row, Binary block) {}

    private final Features features;
    private @Nullable RecordConsumer consumer;

    ParquetRows(Features features) {
        this.features = features;
    }

    @Override
    public WriteContext init(ParquetConfiguration configuration) {
        byte[] info = Json.write(out -> {
            out.writeObjectFieldStart("info");
            features.write(out);
            out.writeEndObject();
        });
        String huggingFace = new String(info, StandardCharsets.UTF_8).strip();
        return new WriteContext(
                features.parquetSchema(), Map.of("huggingface", huggingFace, "ARROW:schema", arrowSchema(huggingFace)));
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract all the same.
    public WriteContext init(Configuration configuration) {
        throw new UnsupportedOperationException("Hadoop is not on the class path");
    }

    /** Parquet has no list of fixed length. Arrow's readers restore one from this, and take their metadata from it. */
    private String arrowSchema(String huggingFace) {
        Schema schema = new Schema(
                features.columns().stream()
                        .map(column -> column.field(features.dimension()))
                        .toList(),
                Map.of("huggingface", huggingFace));
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        try {
            MessageSerializer.serialize(new WriteChannel(Channels.newChannel(message)), schema);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(message.toByteArray());
    }

    @Override
    public void prepareForWrite(RecordConsumer next) {
        consumer = next;
    }

    @Override
    public void write(Row row) {
        RecordConsumer out = Objects.requireNonNull(consumer);
        int declared = row.reader.table().columns().size();
        out.startMessage();
        for (int i = 0; i < features.columns().size(); i++) {
            String name = features.columns().get(i).name();
            if (i == declared) {
                out.startField(name, i);
                out.addBinary(row.block);
                out.endField(name, i);
            } else if (!row.reader.column(i).isNull(row.row)) {
                out.startField(name, i);
                writeValue(out, row.reader.column(i), row.row);
                out.endField(name, i);
            }
        }
        out.endMessage();
    }

    private static void writeValue(RecordConsumer out, ColumnView values, int row) {
        switch (values.column().type()) {
            case TEXT -> out.addBinary(text(values, row));
            case INT64 -> out.addLong(values.int64(row));
            case BOOLEAN -> out.addBoolean(values.bool(row));
            case TEXT_LIST ->
                writeList(out, values.firstItem(row), values.endItem(row), i -> out.addBinary(text(values.items(), i)));
            case VECTOR -> {
                ByteBuffer floats = ByteBuffer.wrap(values.bytes()).order(ByteOrder.LITTLE_ENDIAN);
                int start = values.start(row);
                writeList(
                        out,
                        0,
                        values.length(row) / Float.BYTES,
                        i -> out.addFloat(floats.getFloat(start + i * Float.BYTES)));
            }
        }
    }

    private static void writeList(RecordConsumer out, int first, int end, IntConsumer element) {
        out.startGroup();
        if (first < end) {
            out.startField(Features.LIST, 0);
            for (int i = first; i < end; i++) {
                out.startGroup();
                out.startField(Features.ELEMENT, 0);
                element.accept(i);
                out.endField(Features.ELEMENT, 0);
                out.endGroup();
            }
            out.endField(Features.LIST, 0);
        }
        out.endGroup();
    }

    private static Binary text(ColumnView texts, int row) {
        return Binary.fromReusedByteArray(texts.bytes(), texts.start(row), texts.length(row));
    }
}
