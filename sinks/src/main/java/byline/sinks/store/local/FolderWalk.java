package byline.sinks.store.local;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Walks a folder as its entries are asked for. Unlike {@link Files#walk}, it does not mind folders that vanish. */
final class FolderWalk extends Spliterators.AbstractSpliterator<Path> {
    private record Level(Path folder, DirectoryStream<Path> stream, Iterator<Path> entries) {}

    private final Deque<Level> levels = new ArrayDeque<>();
    private final boolean deep;

    private FolderWalk(boolean deep) {
        super(Long.MAX_VALUE, NONNULL);
        this.deep = deep;
    }

    /** What lies directly in a folder. */
    static Stream<Path> entries(Path folder) {
        return new FolderWalk(false).from(folder);
    }

    /** Everything below a folder but folders. Links are not followed. */
    static Stream<Path> leaves(Path folder) {
        return new FolderWalk(true).from(folder);
    }

    private Stream<Path> from(Path folder) {
        enter(folder);
        return StreamSupport.stream(this, false).onClose(() -> {
            while (!levels.isEmpty()) {
                leave();
            }
        });
    }

    @Override
    public boolean tryAdvance(Consumer<? super Path> action) {
        while (!levels.isEmpty()) {
            Level level = levels.getFirst();
            if (!hasNext(level)) {
                leave();
                continue;
            }
            Path entry = level.entries().next();
            if (deep && Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                enter(entry);
            } else {
                action.accept(entry);
                return true;
            }
        }
        return false;
    }

    private static boolean hasNext(Level level) {
        try {
            return level.entries().hasNext();
        } catch (DirectoryIteratorException e) {
            throw DiskErrors.cannot("list", level.folder(), new IOException(e.getMessage(), e));
        }
    }

    @SuppressWarnings("StreamResourceLeak") // leave() closes it
    private void enter(Path folder) {
        try {
            DirectoryStream<Path> stream = Files.newDirectoryStream(folder);
            levels.push(new Level(folder, stream, stream.iterator()));
        } catch (NoSuchFileException | NotDirectoryException _) {
            // As in a bucket, a folder that is not there is an empty one.
        } catch (IOException e) {
            throw DiskErrors.cannot("list", folder, e);
        }
    }

    private void leave() {
        Level level = levels.pop();
        try {
            level.stream().close();
        } catch (IOException e) {
            throw DiskErrors.cannot("list", level.folder(), e);
        }
    }
}
