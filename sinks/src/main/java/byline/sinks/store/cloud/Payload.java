package byline.sinks.store.cloud;

import byline.sinks.store.Content;
import byline.sinks.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** Content that the store owns, and can send as often as retries need. */
public final class Payload {
    private static final int SLICE = 256 << 10;

    private final Content content;
    private final BooleanSupplier cancelled;

    /** Copies a buffer, which its caller may reuse. */
    Payload(Content content, BooleanSupplier cancelled) {
        this.cancelled = cancelled;
        if (content instanceof Content.InMemory memory) {
            byte[] copy = new byte[memory.bytes().remaining()];
            memory.bytes().duplicate().get(copy);
            this.content = Content.of(copy);
        } else {
            this.content = content;
        }
    }

    /** Deletes the content's file, if it has one. */
    static void release(Content content) {
        if (content instanceof Content.OnDisk onDisk) {
            onDisk.file().toFile().delete();
        }
    }

    public long size() {
        return content.size();
    }

    /** Throws if the upload was abandoned, or has failed elsewhere. */
    public void checkWanted() {
        if (cancelled.getAsBoolean()) {
            throw StoreException.passing("the upload was abandoned", null);
        }
    }

    public byte[] bytes(long offset, int length) {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; done += SLICE) {
            read(offset + done, ByteBuffer.wrap(bytes, done, Math.min(SLICE, length - done)));
        }
        return bytes;
    }

    private void read(long offset, ByteBuffer into) {
        if (content instanceof Content.InMemory memory) {
            into.put(memory.bytes().slice((int) offset, into.remaining()));
            return;
        }
        Path file = ((Content.OnDisk) content).file();
        try (FileChannel channel = FileChannel.open(file).position(offset)) {
            while (into.hasRemaining()) {
                if (channel.read(into) < 0) {
                    throw new EOFException("it is shorter than " + size() + " bytes");
                }
            }
        } catch (IOException e) {
            throw StoreException.lasting("cannot read " + file + ": " + e, e);
        }
    }

    /** A range, read a slice at a time. The stream holds nothing that needs closing. */
    public InputStream stream(long offset, long length) {
        Iterator<byte[]> slices = slices(offset, length).iterator();
        return new InputStream() {
            private InputStream slice = InputStream.nullInputStream();

            @Override
            public int read() throws IOException {
                return unread().read();
            }

            @Override
            public int read(byte[] into, int start, int count) throws IOException {
                return unread().read(into, start, count);
            }

            private InputStream unread() throws IOException {
                if (slice.available() == 0 && slices.hasNext()) {
                    slice = new ByteArrayInputStream(slices.next());
                }
                return slice;
            }
        };
    }

    /** A range's CRC-32C as both services take it: big-endian, in Base64. */
    public String crc32c(long offset, long length) {
        CRC32C crc = new CRC32C();
        slices(offset, length).forEach(crc::update);
        return Base64.getEncoder()
                .encodeToString(
                        ByteBuffer.allocate(4).putInt((int) crc.getValue()).array());
    }

    /** A range in small pieces, each read when it is asked for. */
    public Stream<byte[]> slices(long offset, long length) {
        long end = offset + length;
        return LongStream.iterate(offset, start -> start < end, start -> start + SLICE)
                .mapToObj(start -> bytes(start, (int) Math.min(SLICE, end - start)));
    }
}
