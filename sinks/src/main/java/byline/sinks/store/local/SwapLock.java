package byline.sinks.store.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Compare-and-swap between processes. Each path has a byte of the root's lock file, held only from the comparison to the
 * rename, so a stopped process holds up one path. The system frees a dead process's locks.
 */
final class SwapLock implements AutoCloseable {
    enum Result {
        SWAPPED,
        MISMATCH,
        BUSY
    }

    /** Closing any descriptor of a file drops all of the process's locks on it, so a JVM opens one at a time. */
    private static final Semaphore ONE_DESCRIPTOR = new Semaphore(1, true);

    private final Root root;
    private final FileChannel channel;

    SwapLock(Root root) throws IOException {
        this.root = root;
        ONE_DESCRIPTOR.acquireUninterruptibly();
        try {
            channel = FileChannel.open(root.lockFile(), CREATE, WRITE);
        } catch (IOException | RuntimeException e) {
            ONE_DESCRIPTOR.release();
            throw e;
        }
    }

    /** Renames the replacement over the target if that has the tag. It never waits for another process. */
    Result swap(Path target, @Nullable String tag, Path replacement) throws IOException {
        try (FileLock lock = tryLock(target)) {
            if (lock == null) {
                return Result.BUSY;
            }
            if (!hasTag(target, tag)) {
                return Result.MISMATCH;
            }
            Files.move(replacement, target, ATOMIC_MOVE);
            return Result.SWAPPED;
        }
    }

    @Nullable
    FileLock tryLock(Path target) throws IOException {
        return channel.tryLock(root.pathOf(target).hashCode() & (Integer.MAX_VALUE >> 1), 1, false);
    }

    private static boolean hasTag(Path target, @Nullable String tag) throws IOException {
        Optional<LocalObject> found = LocalObject.open(target);
        if (found.isEmpty()) {
            return tag == null;
        }
        try (LocalObject current = found.get()) {
            return tag != null && tag.equals(current.hash());
        }
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            ONE_DESCRIPTOR.release();
        }
    }
}
