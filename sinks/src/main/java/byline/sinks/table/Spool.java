package byline.sinks.table;

import byline.sinks.store.Content;
import byline.sinks.store.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Assembles one object at a time, in memory while it is small and then in a file, and digests it on the way. */
public final class Spool implements WritableByteChannel, ByteSink {
    private static final int MEMORY_LIMIT = 2 << 20;
    /** Small enough to stay in a core's cache between the digest and the write. */
    private static final int CHUNK = 256 << 10;

    private record Spill(Path path, FileChannel channel) {}

    private final ByteBuilder memory = new ByteBuilder();
    private final MessageDigest digest = Sha256.start();
    private Supplier<Path> spillFile = Spool::notBegun;
    private Runnable beforeChunk = () -> {};
    private @Nullable Spill spill;
    private long size;

    /** Starts a new object, dropping any that was not taken. The supplier is asked only if the object grows large. */
    public void begin(Supplier<Path> spillFile) {
        close();
        this.spillFile = spillFile;
        memory.clear();
        digest.reset();
        size = 0;
    }

    /** Sets what runs before each piece of a large object is written or read back. */
    public void beforeEachChunk(Runnable action) {
        beforeChunk = action;
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        size += length;
        if (memory.size() + length <= (spill == null ? MEMORY_LIMIT : CHUNK)) {
            memory.add(bytes, start, length);
        } else {
            flush();
            spill(bytes, start, length);
        }
    }

    @Override
    public int write(ByteBuffer heapBuffer) {
        int length = heapBuffer.remaining();
        write(heapBuffer.array(), heapBuffer.arrayOffset() + heapBuffer.position(), length);
        heapBuffer.position(heapBuffer.limit());
        return length;
    }

    public long size() {
        return size;
    }

    /** Ends the object, and returns its SHA-256. */
    public String finish() {
        if (spill == null) {
            digest.update(memory.array(), 0, memory.size());
        } else {
            flush();
        }
        return Sha256.finish(digest);
    }

    /** The fingerprint of the finished object. It starts with the size, so it takes this second pass. */
    public long fingerprint() {
        long state = Fnv1a.startFingerprint(size);
        if (spill == null) {
            return Fnv1a.update(state, memory.array(), 0, memory.size());
        }
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK);
        try {
            for (long position = 0; spill.channel.read(chunk.clear(), position) >= 0; position += chunk.position()) {
                beforeChunk.run();
                state = Fnv1a.update(state, chunk.array(), 0, chunk.position());
            }
        } catch (IOException e) {
            throw failure(spill.path, e);
        }
        return state;
    }

    /** Hands the finished object over. Content in memory is valid until the next {@link #begin}. */
    public Content take() {
        if (spill == null) {
            return new Content.InMemory(ByteBuffer.wrap(memory.array(), 0, memory.size()));
        }
        Spill taken = spill;
        try {
            taken.channel.close();
        } catch (IOException e) {
            throw failure(taken.path, e);
        }
        spill = null;
        return new Content.OnDisk(taken.path, size);
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    /** Drops an object that was not taken. The spool can begin another. */
    @Override
    public void close() {
        Spill dropped = spill;
        spill = null;
        if (dropped != null) {
            try {
                dropped.channel.close();
                Files.deleteIfExists(dropped.path);
            } catch (IOException e) {
                throw failure(dropped.path, e);
            }
        }
    }

    private void flush() {
        spill(memory.array(), 0, memory.size());
        memory.clear();
    }

    private void spill(byte[] bytes, int start, int length) {
        Path path = spill == null ? spillFile.get() : spill.path;
        try {
            if (spill == null) {
                spill = new Spill(
                        path,
                        FileChannel.open(
                                path,
                                StandardOpenOption.CREATE_NEW,
                                StandardOpenOption.READ,
                                StandardOpenOption.WRITE));
            }
            for (int done = 0; done < length; done += CHUNK) {
                beforeChunk.run();
                ByteBuffer chunk = ByteBuffer.wrap(bytes, start + done, Math.min(CHUNK, length - done));
                digest.update(bytes, chunk.position(), chunk.remaining());
                while (chunk.hasRemaining()) {
                    spill.channel.write(chunk);
                }
            }
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static StoreException failure(Path path, IOException cause) {
        return StoreException.lasting("cannot write " + path + ": " + cause.getMessage(), cause);
    }

    private static Path notBegun() {
        throw new IllegalStateException("begin comes first");
    }
}
