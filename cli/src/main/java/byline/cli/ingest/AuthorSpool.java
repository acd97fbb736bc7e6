package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.check.BodyReader;
import byline.serdes.event.PaperAuthor;
import byline.serdes.wire.AvroOutput;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Joins author rows, in any order, to their papers through a temporary file. Neighbouring rows of one paper are stored as
 * one run, which points to the paper's run before it.
 */
final class AuthorSpool implements Closeable {
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private final FileChannel file = IdTable.temporaryFile();
    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
    private final IdTable lastRun = new IdTable();
    private final AvroOutput run = new AvroOutput(1 << 10);
    private String runsPaper = "";
    private long size;

    AuthorSpool() throws IOException {}

    void add(String paperId, PaperAuthor author) throws IOException {
        if (!paperId.equals(runsPaper)) {
            endRun();
            runsPaper = paperId;
        }
        run.writeLong(author.position());
        run.writeString(author.authorName());
    }

    /** Call it after the last {@link #add}. */
    List<PaperAuthor> authorsOf(String paperId) throws IOException {
        endRun();
        out.flush();
        List<PaperAuthor> authors = new ArrayList<>();
        for (long at = lastRun.get(paperId); at != IdTable.ABSENT; ) {
            ByteBuffer header = read(at, HEADER_BYTES);
            byte[] bytes = read(at + HEADER_BYTES, header.getInt(Long.BYTES)).array();
            BodyReader rows = new BodyReader(bytes, 0);
            while (rows.take(0) < bytes.length) {
                long position = rows.readLong();
                int length = rows.readLength();
                authors.add(new PaperAuthor(position, new String(bytes, rows.take(length), length, UTF_8)));
            }
            at = header.getLong(0);
        }
        authors.sort(Comparator.comparingLong(PaperAuthor::position));
        return authors;
    }

    private void endRun() throws IOException {
        if (run.size() > 0) {
            byte[] bytes = run.cut(0);
            out.writeLong(lastRun.put(runsPaper, size));
            out.writeInt(bytes.length);
            out.write(bytes);
            size += HEADER_BYTES + bytes.length;
        }
    }

    private ByteBuffer read(long position, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, position + bytes.position()) < 0) {
                throw new EOFException("a temporary file was cut short");
            }
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
