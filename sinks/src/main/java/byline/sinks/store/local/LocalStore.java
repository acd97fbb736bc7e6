package byline.sinks.store.local;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectPaths;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.UnfinishedWrite;
import byline.sinks.store.Upload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files below one folder. Every process that commits to them must open the same folder as its root. */
public final class LocalStore implements ObjectStore {
    private final Root root;
    private final Duration lockPatience;
    private @Nullable Committer committer;

    public LocalStore(Path folder) {
        this(folder, Duration.ofSeconds(10));
    }

    LocalStore(Path folder, Duration lockPatience) {
        this.root = new Root(folder);
        this.lockPatience = lockPatience;
    }

    @Override
    public String uri(String path) {
        String uri = folder(path).toUri().toString();
        return uri.equals("file:///") ? uri : ObjectPaths.folder(uri);
    }

    private Path folder(String path) {
        return path.isEmpty() ? root.folder() : root.resolve(ObjectPaths.folder(path));
    }

    @Override
    public Optional<StoredObject> open(String path) {
        Path file = root.resolve(path);
        try {
            return LocalObject.open(file).map(StoredObject.class::cast);
        } catch (IOException e) {
            throw DiskErrors.cannot("read", file, e);
        }
    }

    @Override
    public Stream<String> list(String folder) {
        return visible(FolderWalk.leaves(folder(folder)).filter(Files::isRegularFile));
    }

    @Override
    public Stream<String> folders() {
        return visible(FolderWalk.entries(root.folder()).filter(Files::isDirectory));
    }

    private Stream<String> visible(Stream<Path> files) {
        return files.map(root::pathOf).filter(path -> !ObjectPaths.isHidden(path));
    }

    @Override
    public void delete(Collection<String> paths) {
        paths.stream().map(root::resolve).toList().forEach(this::delete);
    }

    private void delete(Path file) {
        try {
            root.delete(file);
        } catch (IOException e) {
            throw DiskErrors.cannot("delete", file, e);
        }
    }

    @Override
    public void put(String path, Content content) {
        try {
            put(root.resolve(path), content);
        } catch (StoreException e) {
            root.discard(content);
            throw e;
        }
    }

    private void put(Path file, Content content) {
        Path temporary = Root.temporaryBeside(file);
        try {
            root.create(temporary, content, true);
            Durability.force(temporary);
            Files.move(temporary, file, ATOMIC_MOVE);
            Set<Path> folders = new HashSet<>();
            root.addFoldersAbove(file, folders);
            for (Path folder : folders) {
                Durability.force(folder);
            }
        } catch (IOException e) {
            root.discard(temporary);
            throw DiskErrors.cannot("write", file, e);
        }
    }

    @Override
    public synchronized Upload upload() {
        if (committer == null) {
            committer = new Committer(root, lockPatience);
        }
        return new LocalUpload(root, committer);
    }

    @Override
    public void checkWritable() {
        Path probe = Root.temporaryBeside(root.lockFile());
        try {
            root.create(probe, Content.of(new byte[1]), false);
            try (SwapLock lock = new SwapLock(root)) {
                lock.tryLock(probe);
            }
        } catch (IOException e) {
            throw DiskErrors.cannot("write to", root.folder(), e);
        } finally {
            root.discard(probe);
        }
    }

    @Override
    public Stream<UnfinishedWrite> unfinishedWrites(Predicate<String> ours) {
        return FolderWalk.leaves(root.folder()).filter(Root::isTemporary).flatMap(this::unfinishedWrite);
    }

    private Stream<UnfinishedWrite> unfinishedWrite(Path file) {
        try {
            return Stream.of(new UnfinishedWrite(root.pathOf(file), LocalObject.changed(file), () -> delete(file)));
        } catch (NoSuchFileException _) {
            return Stream.empty();
        } catch (IOException e) {
            throw DiskErrors.cannot("read", file, e);
        }
    }

    @Override
    public void close() {
        Committer started;
        synchronized (this) {
            started = committer;
        }
        if (started != null) {
            started.close();
        }
    }
}
