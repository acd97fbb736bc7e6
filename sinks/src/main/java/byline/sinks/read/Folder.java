package byline.sinks.read;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A folder of a store. Paths that a manifest gives are followed only as far as they stay inside it. */
public final class Folder {
    private final ObjectStore store;
    private final String prefix;
    private final @Nullable Path local;

    private Folder(ObjectStore store, String prefix, @Nullable Path local) {
        this.store = store;
        this.prefix = prefix;
        this.local = local;
    }

    public static Folder rootOf(ObjectStore store) {
        String uri = store.uri("");
        return new Folder(store, "", uri.startsWith("file:") ? Path.of(URI.create(uri)) : null);
    }

    /** Where the folder is on this machine, if it is. */
    public Optional<Path> local() {
        return Optional.ofNullable(local);
    }

    /** The absolute path or URI of a path in the folder, or of the folder for the empty path. */
    public String location(String path) {
        String root = local != null ? local + "/" : store.uri("").replaceFirst("/?$", "/") + prefix;
        return path.isEmpty() ? root.substring(0, root.length() - 1) : root + path;
    }

    public String name() {
        String location = location("");
        return location.substring(location.lastIndexOf('/') + 1);
    }

    /** A folder inside this one. It need not exist. */
    public Folder folder(String path) {
        String plain = plain(path);
        if (plain.isEmpty()) {
            return this;
        }
        if (local == null) {
            return new Folder(store, prefix + plain + "/", null);
        }
        attributes(local, plain);
        return new Folder(store, prefix + plain + "/", local.resolve(plain));
    }

    /** Where a path leads that may leave the folder, as a name-count index's does. It never leads to another store. */
    public Optional<String> outside(String path) {
        try {
            if (local != null) {
                Path reached = local.toRealPath().resolve(path).normalize();
                return Optional.of(reached.toString()).filter(found -> !path.contains("://"));
            }
            String[] parts = (location("") + "/").split("/", 4);
            return Optional.of(parts[0] + "//" + parts[2] + "/" + plain(parts[3] + path))
                    .filter(found -> !path.startsWith("/"));
        } catch (IOException | InvalidPathException | BundleException _) {
            return Optional.empty();
        }
    }

    /** Opens a file, or returns nothing if there is none. A remote one is downloaded. */
    public Optional<OpenFile> open(String path) {
        String plain = plain(path);
        if (plain.isEmpty()) {
            return Optional.empty();
        }
        try {
            if (local != null) {
                BasicFileAttributes found = attributes(local, plain);
                return found != null && found.isRegularFile()
                        ? Optional.of(OpenFile.local(local.resolve(plain), found.size()))
                        : Optional.empty();
            }
            Optional<StoredObject> found = store.open(prefix + plain);
            if (found.isEmpty()) {
                return Optional.empty();
            }
            try (StoredObject object = found.get()) {
                return Optional.of(OpenFile.download(location(plain), object));
            }
        } catch (NoSuchFileException _) {
            return Optional.empty();
        } catch (IOException e) {
            if (local == null) {
                throw StoreException.passing("cannot read " + location(plain) + ": " + e.getMessage(), e);
            }
            throw unreadable(plain, e);
        }
    }

    /** Opens a file that has to be there. */
    public OpenFile require(String path) {
        return open(path).orElseThrow(() -> new BundleException(location(path), "is missing"));
    }

    private String plain(String path) {
        if (path.startsWith("/") || path.contains("://")) {
            throw refused(path, "is absolute, and a manifest's paths must be relative to its folder");
        }
        if (path.indexOf('\0') >= 0) {
            throw refused(path, "is not a usable path");
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    throw refused(path, "leaves this folder");
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return String.join("/", names);
    }

    /** What is at a local path, if anything. Most paths have no link in them, and are spared resolving. */
    private @Nullable BasicFileAttributes attributes(Path folder, String path) {
        try {
            Path reached = folder;
            BasicFileAttributes found = null;
            for (String name : path.split("/", -1)) {
                if (found != null && !found.isDirectory()) {
                    return null;
                }
                reached = reached.resolve(name);
                found = Files.readAttributes(reached, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                if (found.isSymbolicLink()) {
                    if (!reached.toRealPath().startsWith(folder.toRealPath())) {
                        throw refused(path, "leaves this folder through a symbolic link");
                    }
                    found = Files.readAttributes(reached, BasicFileAttributes.class);
                }
            }
            return found;
        } catch (NoSuchFileException _) {
            return null;
        } catch (InvalidPathException _) {
            throw refused(path, "is not a usable path");
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    private BundleException refused(String path, String why) {
        return new BundleException(location(""), "the path " + Fault.quote(path) + " " + why);
    }

    private BundleException unreadable(String path, IOException cause) {
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return new BundleException(
                location(path), "cannot be read: " + (reason == null ? "permission denied" : reason));
    }
}
