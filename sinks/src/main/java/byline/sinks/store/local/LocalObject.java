package byline.sinks.store.local;

import byline.sinks.store.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;

/** An open file. Its descriptor keeps it the same version when another is renamed over it. */
final class LocalObject implements StoredObject {
    private static final int HASH_BUFFER = 64 << 10;

    private final Path file;
    private final FileChannel channel;
    private final InputStream content;

    private LocalObject(Path file) throws IOException {
        this.file = file;
        this.channel = FileChannel.open(file);
        this.content = Channels.newInputStream(channel);
    }

    static Optional<LocalObject> open(Path file) throws IOException {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()
                    ? Optional.of(new LocalObject(file))
                    : Optional.empty();
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }

    /** A rename keeps a file's modification time but moves its change time. */
    static Instant changed(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        return ((FileTime) Files.getAttribute(file, unix ? "unix:ctime" : "lastModifiedTime")).toInstant();
    }

    @Override
    public InputStream content() {
        return content;
    }

    @Override
    public long size() {
        try {
            return channel.size();
        } catch (IOException e) {
            throw DiskErrors.cannot("read", file, e);
        }
    }

    @Override
    public String tag() {
        try {
            return hash();
        } catch (IOException e) {
            throw DiskErrors.cannot("read", file, e);
        }
    }

    String hash() throws IOException {
        MessageDigest digest;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
        long size = channel.size();
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(size, HASH_BUFFER));
        long position = 0;
        while (position < size && channel.read(buffer.clear(), position) > 0) {
            position += buffer.position();
            digest.update(buffer.flip());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    @Override
    public Instant modified() {
        try {
            return changed(file);
        } catch (IOException e) {
            throw DiskErrors.cannot("read", file, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw DiskErrors.cannot("close", file, e);
        }
    }
}
