package byline.sinks.store.local;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/**
 * Makes files and folders durable. A few are flushed one by one in parallel, which waits for nobody else's writes. For
 * many it is cheaper to flush the whole file system once, unless that would wait for a huge file.
 */
final class Durability {
    private static final int MANY_FILES = 256;

    /** Linux file systems on which syncfs promises what fsync does. On FUSE, for one, it may do nothing. */
    private static final Set<String> FLUSHED_WHOLE = Set.of("ext3", "ext4", "xfs", "btrfs", "f2fs", "tmpfs", "overlay");

    private final Path root;
    private final Executor threads;
    private final BooleanSupplier hugeFileUnderway;

    Durability(Path root, Executor threads, BooleanSupplier hugeFileUnderway) {
        this.root = root;
        this.threads = threads;
        this.hugeFileUnderway = hugeFileUnderway;
    }

    static void force(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }

    /** Returns the error for each of them that could not be made durable. */
    Map<Path, IOException> forceAll(Set<Path> filesAndFolders) {
        Map<Path, IOException> failures = new ConcurrentHashMap<>();
        if (filesAndFolders.size() >= MANY_FILES && !hugeFileUnderway.getAsBoolean() && flushFileSystem()) {
            return failures;
        }
        CompletableFuture.allOf(filesAndFolders.stream()
                        .map(path -> CompletableFuture.runAsync(() -> force(path, failures), threads))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        return failures;
    }

    private static void force(Path path, Map<Path, IOException> failures) {
        try {
            force(path);
        } catch (IOException e) {
            failures.put(path, e);
        }
    }

    /** Java has no syncfs, so this runs the system's {@code sync}. */
    private boolean flushFileSystem() {
        try {
            return "Linux".equals(System.getProperty("os.name"))
                    && FLUSHED_WHOLE.contains(Files.getFileStore(root).type())
                    && new ProcessBuilder("sync", "-f", root.toString())
                                    .redirectOutput(Redirect.DISCARD)
                                    .redirectError(Redirect.DISCARD)
                                    .start()
                                    .waitFor()
                            == 0;
        } catch (IOException _) {
            return false;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
