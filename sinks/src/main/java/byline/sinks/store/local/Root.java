package byline.sinks.store.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectPaths;
import byline.sinks.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A store's folder, and the making and removing of files in it. Nothing here waits for durability but the root's own. */
final class Root {
    private static final String TEMPORARY_PREFIX = ObjectPaths.HIDDEN_PREFIX + "tmp-";
    private static final String LOCK_NAME = ObjectPaths.HIDDEN_PREFIX + "lock";
    private static final Set<OpenOption> NEW_FILE = Set.of(CREATE_NEW, WRITE);
    private static final int FOLDER_RACES = 100;

    /** The JDK copies a heap buffer to native memory of the same size, and keeps that for the thread's life. */
    private static final int LARGEST_WRITE = 1 << 20;

    /** Loaded by the first write, so that readers do not pay for secure random numbers. */
    private static final class TemporaryNames {
        static final String PREFIX = TEMPORARY_PREFIX + UUID.randomUUID() + "-";
        static final AtomicLong COUNT = new AtomicLong();
    }

    private final Path folder;

    /** Spill files that are still their upload's. One that is taken over may be an object under the same name. */
    private final Set<Path> spills = ConcurrentHashMap.newKeySet();

    Root(Path folder) {
        this.folder = folder.toAbsolutePath().normalize();
    }

    Path folder() {
        return folder;
    }

    Path lockFile() {
        return folder.resolve(LOCK_NAME);
    }

    Path resolve(String path) {
        try {
            Path file = folder.resolve(ObjectPaths.checked(path, folder.toString()));
            if (path.endsWith(LOCK_NAME)) {
                throw StoreException.lasting(file + " is the store's lock, not an object", null);
            }
            return file;
        } catch (InvalidPathException e) {
            throw StoreException.lasting("not a usable path below " + folder + ": " + e.getMessage(), e);
        }
    }

    String pathOf(Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }

    static Path parent(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    static Path temporaryBeside(Path file) {
        return file.resolveSibling(TemporaryNames.PREFIX + TemporaryNames.COUNT.incrementAndGet());
    }

    static boolean isTemporary(Path file) {
        return String.valueOf(file.getFileName()).startsWith(TEMPORARY_PREFIX);
    }

    /** The file itself, so that nothing is copied, unless a reader might look there. */
    Path spillFor(Path file) {
        Path spill = parent(file).equals(folder) || Files.exists(file) ? temporaryBeside(file) : file;
        spills.add(spill);
        return spill;
    }

    boolean hasSpillOver(long bytes) {
        return spills.stream().anyMatch(spill -> spill.toFile().length() > bytes);
    }

    void discardSpill(Path spill) {
        if (spills.remove(spill)) {
            discard(spill);
        }
    }

    /** Adds the folders whose entries lead from the root to a file. */
    void addFoldersAbove(Path file, Set<Path> folders) {
        Path above = parent(file);
        while (folders.add(above) && !above.equals(folder)) {
            above = parent(above);
        }
    }

    /** Makes a new file, and its folder again if clean-up removes that first. A failure leaves no part of the file. */
    void create(Path file, Content content, boolean folderExists) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                if (attempt > 1 || !folderExists) {
                    makeFolder(parent(file));
                }
                write(file, content);
                return;
            } catch (NoSuchFileException e) {
                if (attempt == FOLDER_RACES) {
                    throw e;
                }
            }
        }
    }

    private void write(Path file, Content content) throws IOException {
        if (content instanceof Content.OnDisk onDisk) {
            boolean inPlace = spills.remove(onDisk.file()) && onDisk.file().equals(file);
            if (!inPlace) {
                Files.move(onDisk.file(), file);
            }
            return;
        }
        ByteBuffer bytes = ((Content.InMemory) content).bytes().duplicate();
        int end = bytes.limit();
        FileChannel channel = FileChannel.open(file, NEW_FILE);
        try (channel) {
            while (bytes.position() < end) {
                channel.write(bytes.limit(bytes.position() + Math.min(end - bytes.position(), LARGEST_WRITE)));
            }
        } catch (IOException e) {
            discard(file);
            throw e;
        }
    }

    /** Makes a folder and those above it, in one system call if only the last is missing. */
    void makeFolder(Path wanted) throws IOException {
        boolean belowRoot = wanted.getNameCount() > folder.getNameCount();
        if (belowRoot && wanted.toFile().mkdir()) {
            return;
        }
        if (!belowRoot && Files.isDirectory(wanted)) {
            return;
        }
        makeFolder(parent(wanted));
        try {
            Files.createDirectory(wanted);
        } catch (FileAlreadyExistsException e) {
            if (Files.isRegularFile(wanted)) {
                throw e;
            }
        }
        if (!belowRoot) {
            Durability.force(parent(wanted));
        }
    }

    /** Deletes a file, and the folders that this leaves empty. */
    void delete(Path file) throws IOException {
        if (Files.deleteIfExists(file)) {
            removeEmptyFolders(parent(file));
        }
    }

    /** Deletes a file that nothing names. If that fails, clean-up finds it later. */
    void discard(Path file) {
        if (file.toFile().delete() && file.startsWith(folder)) {
            removeEmptyFolders(parent(file));
        }
    }

    void discard(Content content) {
        if (content instanceof Content.OnDisk onDisk) {
            discard(onDisk.file());
        }
    }

    /** The system refuses to remove a folder that has an entry, so a racing writer loses nothing. */
    void removeEmptyFolders(@Nullable Path lowest) {
        Path empty = lowest;
        while (empty != null
                && !empty.equals(folder)
                && Files.isDirectory(empty, NOFOLLOW_LINKS)
                && empty.toFile().delete()) {
            empty = empty.getParent();
        }
    }
}
