package byline.topology.block;

import byline.sinks.store.StoreException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A temporary file that one thread appends to and any thread reads. It has no name, so not even a crash leaves it behind. */
public final class ScratchFile implements AutoCloseable {
    private final Path folder;
    private final FileChannel channel;
    private final ByteBuffer pending = ByteBuffer.allocate(256 << 10);
    private long size;

    public ScratchFile(Path folder) {
        this.folder = folder;
        try {
            Files.createDirectories(folder);
            channel = FileChannel.open(
                    Files.createTempFile(folder, "byline-", ".scratch"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public static Path defaultFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    public long size() {
        return size;
    }

    public void append(byte[] bytes, int start, int length) {
        size += length;
        for (int done = 0; done < length; ) {
            if (!pending.hasRemaining()) {
                flush();
            }
            int part = Math.min(length - done, pending.remaining());
            pending.put(bytes, start + done, part);
            done += part;
        }
    }

    public void appendInt(int value) {
        if (pending.remaining() < Integer.BYTES) {
            flush();
        }
        pending.putInt(value);
        size += Integer.BYTES;
    }

    /** Makes what was appended readable. */
    public void flush() {
        try {
            for (pending.flip(); pending.hasRemaining(); ) {
                channel.write(pending);
            }
            pending.clear();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void read(long position, byte[] bytes, int start, int length) {
        ByteBuffer target = ByteBuffer.wrap(bytes, start, length);
        try {
            while (target.hasRemaining()) {
                if (channel.read(target, position + target.position() - start) < 0) {
                    throw new EOFException("it is shorter than what was written");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private StoreException failure(IOException cause) {
        return StoreException.lasting("cannot use a scratch file in " + folder + ": " + cause.getMessage(), cause);
    }
}
