package byline.sinks.table;

import com.google.flatbuffers.FlatBufferBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowBuffer;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.FBSerializables;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes Arrow IPC files of one schema, one after another, with Arrow Java's message serializer. Never compressed. */
final class ArrowFile {
    private static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);

    private final Schema schema;
    private final ByteBuffer schemaMessage;
    private final FlatBufferBuilder builder = new FlatBufferBuilder();
    private final List<ArrowBlock> blocks = new ArrayList<>();
    private final Spool spool;
    private WriteChannel out;

    ArrowFile(Schema schema, Spool spool) {
        this.schema = schema;
        this.schemaMessage = MessageSerializer.serializeMetadata(schema, IpcOption.DEFAULT);
        this.spool = spool;
        this.out = new WriteChannel(spool);
    }

    int batches() {
        return blocks.size();
    }

    void begin() {
        blocks.clear();
        out = new WriteChannel(spool);
        try {
            out.write(MAGIC);
            out.align();
            writeMessage(schemaMessage.duplicate());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void writeBatch(int rows, ColumnBuffers[] columns) {
        List<ArrowFieldNode> nodes = new ArrayList<>();
        List<ByteBuilder> buffers = new ArrayList<>();
        for (ColumnBuffers column : columns) {
            column.unload(nodes, buffers);
        }
        List<ArrowBuffer> layout = new ArrayList<>(buffers.size());
        long bodyLength = 0;
        for (ByteBuilder buffer : buffers) {
            layout.add(new ArrowBuffer(bodyLength, buffer.size()));
            bodyLength += (buffer.size() + 7) & ~7;
        }
        try {
            long start = out.getCurrentPosition();
            int metadataLength = writeMessage(batchMessage(rows, nodes, layout, bodyLength));
            for (ByteBuilder buffer : buffers) {
                out.write(ByteBuffer.wrap(buffer.array(), 0, buffer.size()));
                out.align();
            }
            blocks.add(new ArrowBlock(start, metadataLength, bodyLength));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void end() {
        try {
            ArrowStreamWriter.writeEndOfStream(out, IpcOption.DEFAULT);
            builder.clear();
            builder.finish(new ArrowFooter(schema, List.of(), blocks).writeTo(builder));
            out.writeIntLittleEndian((int) out.write(builder.dataBuffer()));
            out.write(MAGIC);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ByteBuffer batchMessage(int rows, List<ArrowFieldNode> nodes, List<ArrowBuffer> layout, long bodyLength) {
        builder.clear();
        RecordBatch.startNodesVector(builder, nodes.size());
        int nodesOffset = FBSerializables.writeAllStructsToVector(builder, nodes);
        RecordBatch.startBuffersVector(builder, layout.size());
        int buffersOffset = FBSerializables.writeAllStructsToVector(builder, layout);
        int batch = RecordBatch.createRecordBatch(builder, rows, nodesOffset, buffersOffset, 0, 0);
        return MessageSerializer.serializeMessage(
                builder, MessageHeader.RecordBatch, batch, bodyLength, IpcOption.DEFAULT);
    }

    private int writeMessage(ByteBuffer message) throws IOException {
        return MessageSerializer.writeMessageBuffer(out, message.remaining(), message, IpcOption.DEFAULT);
    }
}
