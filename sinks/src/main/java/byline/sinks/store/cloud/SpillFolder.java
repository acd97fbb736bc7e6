package byline.sinks.store.cloud;

import byline.sinks.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One upload's large objects on their way to a bucket, in a temporary folder that only this user can read. */
final class SpillFolder {
    private static final String PREFIX = "byline-spill-";
    private static final Duration STALE_AFTER = Duration.ofHours(6);

    private final Path parent;
    private @Nullable Path folder;
    private int files;

    SpillFolder(Path parent) {
        this.parent = parent;
    }

    static Path usualParent() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Removes the folders that killed processes left. */
    static void removeStale(Path parent, Instant now) {
        entries(parent.toFile())
                .filter(entry -> entry.getName().startsWith(PREFIX) && !Files.isSymbolicLink(entry.toPath()))
                .filter(entry -> entry.lastModified() < now.minus(STALE_AFTER).toEpochMilli())
                .forEach(SpillFolder::remove);
    }

    synchronized Path newFile() {
        try {
            if (folder == null) {
                folder = Files.createTempDirectory(parent, PREFIX);
            }
            return folder.resolve(Integer.toString(++files));
        } catch (IOException e) {
            throw StoreException.lasting("cannot make a temporary folder in " + parent + ": " + e, e);
        }
    }

    synchronized void remove() {
        if (folder != null) {
            remove(folder.toFile());
            folder = null;
        }
    }

    private static void remove(File folder) {
        entries(folder).forEach(File::delete);
        folder.delete();
    }

    private static Stream<File> entries(File folder) {
        return Stream.ofNullable(folder.listFiles()).flatMap(Stream::of);
    }
}
