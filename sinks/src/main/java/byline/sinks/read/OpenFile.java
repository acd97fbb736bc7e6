package byline.sinks.read;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import byline.sinks.commit.Scratch;
import byline.sinks.manifest.Json;
import byline.sinks.manifest.ManifestException;
import byline.sinks.store.StoredObject;
import byline.sinks.table.ByteSink;
import byline.sinks.table.Fnv1a;
import byline.sinks.table.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One file, readable at any position by any number of threads, even if it is deleted meanwhile. A small one is held in
 * memory, and a large remote one in a temporary file.
 */
public final class OpenFile implements AutoCloseable {
    private static final int MEMORY_LIMIT = 512 << 10;
    private static final int CHUNK = 256 << 10;
    private static final int LARGEST_JSON = 16 << 20;

    private final String location;
    private final long size;
    private final byte[] content;
    private final @Nullable FileChannel channel;

    OpenFile(String location, byte[] content) {
        this.location = location;
        this.size = content.length;
        this.content = content;
        this.channel = null;
    }

    private OpenFile(String location, FileChannel channel) throws IOException {
        this.location = location;
        this.size = channel.size();
        this.content = new byte[0];
        this.channel = channel;
    }

    public static OpenFile local(Path file) throws IOException {
        return local(file, Files.size(file));
    }

    static OpenFile local(Path file, long likelySize) throws IOException {
        return likelySize <= MEMORY_LIMIT
                ? new OpenFile(file.toString(), Files.readAllBytes(file))
                : new OpenFile(file.toString(), FileChannel.open(file));
    }

    static OpenFile download(String location, StoredObject object) throws IOException {
        if (object.size() <= MEMORY_LIMIT) {
            return new OpenFile(location, object.content().readNBytes(MEMORY_LIMIT + 1));
        }
        FileChannel copy = FileChannel.open(Scratch.newFile(), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
        try {
            InputStream content = object.content();
            byte[] chunk = new byte[CHUNK];
            for (int length; (length = content.readNBytes(chunk, 0, CHUNK)) > 0; ) {
                Channels.newOutputStream(copy).write(chunk, 0, length);
            }
            return new OpenFile(location, copy);
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    /** An absolute path or URI, for messages. */
    public String location() {
        return location;
    }

    public long size() {
        return size;
    }

    /** Whether reading costs enough to be worth another thread. */
    public boolean isLarge() {
        return channel != null;
    }

    /** Fills part of an array from a stretch that lies inside the file. */
    public void read(long position, byte[] into, int start, int length) {
        Objects.checkFromIndexSize(position, length, size);
        if (channel == null) {
            System.arraycopy(content, (int) position, into, start, length);
            return;
        }
        try {
            // The JDK reads through native memory of the request's size, and keeps it for the thread's life.
            for (int done = 0; done < length; ) {
                int read = channel.read(
                        ByteBuffer.wrap(into, start + done, Math.min(CHUNK, length - done)), position + done);
                if (read < 0) {
                    throw fault("became shorter while it was being read");
                }
                done += read;
            }
        } catch (IOException e) {
            throw fault("cannot be read: " + e.getMessage());
        }
    }

    public byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }

    /** Passes on the whole file, in order. */
    public void feed(ByteSink sink) {
        if (channel == null) {
            sink.write(content, 0, content.length);
            return;
        }
        byte[] chunk = new byte[CHUNK];
        for (long position = 0; position < size; position += CHUNK) {
            int length = (int) Math.min(CHUNK, size - position);
            read(position, chunk, 0, length);
            sink.write(chunk, 0, length);
        }
    }

    /** The whole file as a stream, which needs no closing. */
    public InputStream stream() {
        return new InputStream() {
            private long position;

            @Override
            public int read() {
                return position == size ? -1 : OpenFile.this.read(position++, 1)[0] & 0xff;
            }

            @Override
            public int read(byte[] into, int start, int wanted) {
                int length = (int) Math.min(wanted, size - position);
                OpenFile.this.read(position, into, start, length);
                position += length;
                return length == 0 && wanted > 0 ? -1 : length;
            }
        };
    }

    public String sha256() {
        MessageDigest digest = Sha256.start();
        feed(digest::update);
        return Sha256.finish(digest);
    }

    /** The file's fingerprint, as an {@code S2ABI002} index records it. */
    public long fingerprint() {
        long[] state = {Fnv1a.startFingerprint(size)};
        feed((bytes, start, length) -> state[0] = Fnv1a.update(state[0], bytes, start, length));
        return state[0];
    }

    /** Reads the file as one JSON object of at most 16 MiB. */
    public <T> T json(Json.Reading<T> reading) {
        if (size > LARGEST_JSON) {
            throw fault("has " + size + " bytes, too many for a manifest");
        }
        try {
            return Json.read(channel == null ? content : read(0, (int) size), reading);
        } catch (ManifestException e) {
            throw fault(String.valueOf(e.getMessage()));
        }
    }

    /** An exception that names this file. */
    public BundleException fault(String problem) {
        return new BundleException(location, problem);
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
