package byline.sinks.pull;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import byline.sinks.manifest.RootManifest;
import byline.sinks.read.BundleException;
import byline.sinks.read.Receipt;
import byline.sinks.store.ObjectPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The hidden folder in which one pull at a time stages its datasets, and the renames that swap them in. A swap takes two
 * renames, so whoever comes next puts back a dataset that a killed pull had only moved aside.
 */
final class Workshop implements AutoCloseable {
    private static final String NAME = ObjectPaths.HIDDEN_PREFIX + "pull";

    private final Path destination;
    private final Path staged;
    private final Path replaced;
    private final FileChannel lock;
    private final boolean madeDestination;

    private Workshop(Path destination, boolean madeDestination) throws IOException {
        this.destination = destination;
        this.madeDestination = madeDestination;
        Path home = Files.createDirectories(destination.resolve(NAME));
        this.staged = home.resolve("new");
        this.replaced = home.resolve("old");
        this.lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE);
    }

    static boolean hasBeenIn(Path destination) {
        return Files.isDirectory(destination.resolve(NAME));
    }

    static Workshop open(Path destination) {
        try {
            boolean missing = !Files.exists(destination);
            Path real = (missing ? Files.createDirectories(destination) : destination).toRealPath();
            Workshop workshop = new Workshop(real, missing);
            if (!workshop.tryLock()) {
                workshop.lock.close();
                throw new BundleException(destination.toString(), "another pull is writing to it");
            }
            workshop.tidy();
            Files.createDirectory(workshop.staged);
            Files.createDirectory(workshop.replaced);
            return workshop;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean tryLock() throws IOException {
        try {
            return lock.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }

    /** With symbolic links resolved. */
    Path destination() {
        return destination;
    }

    Path staged(String name) {
        return staged.resolve(name);
    }

    /** Replaces a dataset and its archive. What the user put beside the earlier copy's files moves to the new folder. */
    void swapIn(String name, Set<String> earlierFiles) throws IOException {
        Path place = destination.resolve(name);
        Path aside = replaced.resolve(name);
        boolean replacing = Files.exists(place);
        if (replacing) {
            Files.move(place, aside, ATOMIC_MOVE);
        }
        Files.move(staged(name), place, ATOMIC_MOVE);
        if (replacing) {
            deleteOwn(aside, earlierFiles);
            carryOver(aside, place);
        }
        Path archive = staged(name).resolve(Archive.pathFor(name)).normalize();
        if (Files.exists(archive)) {
            Files.move(archive, destination.resolve(archive.getFileName()), ATOMIC_MOVE);
        } else {
            deleteArchive(name, earlierFiles);
        }
    }

    /** Removes a dataset, but not what the user put in its folder. */
    void remove(String name, Set<String> files) throws IOException {
        Path place = destination.resolve(name);
        Files.deleteIfExists(place.resolve(RootManifest.PATH));
        deleteArchive(name, files);
        deleteOwn(place, files);
        if (entriesIn(place) == 0) {
            Files.delete(place);
        }
    }

    private void deleteArchive(String name, Set<String> files) throws IOException {
        if (files.contains(Archive.pathFor(name))) {
            Files.deleteIfExists(
                    destination.resolve(name).resolve(Archive.pathFor(name)).normalize());
        }
    }

    private static void deleteOwn(Path folder, Set<String> files) throws IOException {
        for (String file : files) {
            if (PullOptions.isFolderName(file) || file.equals(RootManifest.PATH)) {
                Files.deleteIfExists(folder.resolve(file));
            }
        }
        Files.deleteIfExists(folder.resolve(Receipt.PATH));
    }

    private static void carryOver(Path from, Path to) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(from)) {
            for (Path entry : entries) {
                if (!Files.exists(to.resolve(entry.getFileName()), NOFOLLOW_LINKS)) {
                    Files.move(entry, to.resolve(entry.getFileName()));
                }
            }
        }
        deleteTree(from);
    }

    private void tidy() throws IOException {
        if (Files.isDirectory(replaced)) {
            try (DirectoryStream<Path> asides = Files.newDirectoryStream(replaced)) {
                for (Path aside : asides) {
                    Path place = destination.resolve(aside.getFileName());
                    if (Files.exists(place)) {
                        carryOver(aside, place);
                    } else {
                        Files.move(aside, place, ATOMIC_MOVE);
                    }
                }
            }
        }
        deleteTree(replaced);
        deleteTree(staged);
    }

    private static long entriesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.count();
        }
    }

    private static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    deleteTree(entry);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    /** A first pull that failed leaves no trace. */
    @Override
    public void close() {
        try (lock) {
            tidy();
            if (madeDestination && entriesIn(destination) == 1) {
                deleteTree(destination.resolve(NAME));
                Files.delete(destination);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
