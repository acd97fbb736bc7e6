package byline.topology.block;

import byline.serdes.check.BodyReader;
import byline.sinks.commit.TableSink;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds signatures between their scan, which is in the order of ids, and their table, which is in the order of lowest
 * stamps and is written once the papers have said which are published. Bodies past a limit wait on disk.
 */
final class SignatureRows implements AutoCloseable {
    private static final int MEMORY_LIMIT = 48 << 20;

    private record Row(Citations.Citation citation, Stamp place, byte @Nullable [] body, long position, int length) {}

    private final List<Row> rows = new ArrayList<>();
    private @Nullable ScratchFile overflow;
    private long inMemory;

    void add(Citations.Citation citation, Entity signature) {
        int start = signature.bodyStart();
        int length = signature.end() - start;
        if (inMemory < MEMORY_LIMIT) {
            inMemory += length;
            byte[] body = Arrays.copyOfRange(signature.bytes(), start, signature.end());
            rows.add(new Row(citation, signature.lowestStamp(), body, 0, length));
            return;
        }
        if (overflow == null) {
            overflow = new ScratchFile(ScratchFile.defaultFolder());
        }
        rows.add(new Row(citation, signature.lowestStamp(), null, overflow.size(), length));
        overflow.append(signature.bytes(), start, length);
    }

    void write(String block, TableSink sink) {
        if (overflow != null) {
            overflow.flush();
        }
        rows.removeIf(row -> !row.citation.isPublished());
        rows.sort(Comparator.comparing(Row::place));
        byte[] blockBytes = block.getBytes(StandardCharsets.UTF_8);
        TableWriter table = sink.begin(Table.SIGNATURES);
        for (Row row : rows) {
            Rows.signature(row.citation.signature(), new BodyReader(body(row), 0), blockBytes, table);
        }
        sink.end(table);
    }

    @Override
    public void close() {
        if (overflow != null) {
            overflow.close();
        }
    }

    private byte[] body(Row row) {
        if (row.body != null) {
            return row.body;
        }
        byte[] body = new byte[row.length];
        Objects.requireNonNull(overflow).read(row.position, body, 0, row.length);
        return body;
    }
}
