package byline.sinks.pull;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.RootManifest;
import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.Dataset;
import byline.sinks.read.Digest;
import byline.sinks.read.Folder;
import byline.sinks.read.Format;
import byline.sinks.read.Receipt;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that a pull fills. It replaces and removes only datasets that have a pull's receipt. */
final class Destination implements AutoCloseable {
    private final Workshop workshop;
    private final Path path;
    private final ObjectStore store;
    private final Folder root;
    /** The digest of each pulled dataset's manifest, by name; empty while it is being staged. */
    private final Map<String, String> pulled = new ConcurrentSkipListMap<>();

    private final Set<String> dropped = ConcurrentHashMap.newKeySet();

    private Destination(Workshop workshop) {
        this.workshop = workshop;
        this.path = workshop.destination();
        this.store = new LocalStore(path);
        this.root = Folder.rootOf(store);
    }

    static Destination lock(Path to, Folder source) {
        String problem = null;
        if (Files.exists(to) && !Files.isDirectory(to)) {
            problem = "is not a folder";
        } else if (Files.exists(to.resolve(BundleIdentity.PATH))) {
            problem = "is a live bundle";
        } else if (Files.exists(to.toAbsolutePath().normalize().resolveSibling(BundleIdentity.PATH))) {
            problem = "is inside a live bundle, whose readers would take it for a block";
        } else if (Files.exists(to.resolve(RootManifest.PATH)) && !Workshop.hasBeenIn(to)) {
            problem = "has a manifest.json that no pull wrote";
        } else if (source.local().filter(from -> isSame(from, to)).isPresent()) {
            problem = "is the bundle that is being pulled";
        }
        if (problem != null) {
            throw new BundleException(to.toString(), problem + "; choose another --to");
        }
        return new Destination(Workshop.open(to));
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.exists(other) && Files.isSameFile(one, other);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Stage stage(String name) {
        Path place = path.resolve(name);
        if (pulled.put(name, "") != null) {
            throw new BundleException(place.toString(), "two datasets have this name");
        }
        boolean taken = Files.exists(place, NOFOLLOW_LINKS);
        if (taken && (Files.isSymbolicLink(place) || !Files.exists(place.resolve(Receipt.PATH)))) {
            throw new BundleException(
                    place.toString(), "is in the way, and no pull made it; move it or choose another --to");
        }
        Receipt earlier = taken ? receiptIn(name).orElse(null) : null;
        return new Stage(workshop.staged(name), place, earlier, receipt -> pulled.put(name, receipt.manifestSha256()));
    }

    /** Says that a block has no dataset any more, so that its earlier copy goes. */
    void drop(String name) {
        pulled.remove(name);
        if (Files.exists(path.resolve(name).resolve(Receipt.PATH))) {
            dropped.add(name);
        }
    }

    /**
     * Swaps the staged datasets in, and lists them in the root manifest with those of earlier pulls.
     *
     * @param wholeSource if all of a bundle was pulled, its folder: earlier copies of datasets that it has lost go
     */
    void commit(Format format, @Nullable String wholeSource) {
        Map<String, String> listed = new TreeMap<>(pulled);
        try (Stream<String> folders = store.folders()) {
            folders.filter(name -> !pulled.containsKey(name) && !dropped.contains(name))
                    .forEach(name -> receiptIn(name).ifPresent(receipt -> {
                        if (wholeSource != null && receipt.source().startsWith(wholeSource)) {
                            dropped.add(name);
                        } else {
                            listed.put(name, digestOfEarlier(name, format));
                        }
                    }));
        }
        try {
            Path manifest = workshop.staged(RootManifest.PATH);
            writeRoot(manifest, format, listed);
            for (String name : pulled.keySet()) {
                if (Files.exists(workshop.staged(name))) {
                    workshop.swapIn(name, filesOf(name));
                }
            }
            if (listed.isEmpty() && format == Format.S2AND_1) {
                Files.deleteIfExists(path.resolve(RootManifest.PATH));
            } else {
                Files.move(manifest, path.resolve(RootManifest.PATH), ATOMIC_MOVE);
            }
            for (String name : dropped) {
                workshop.remove(name, filesOf(name));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void forEachPulled(Consumer<Copy> action) {
        pulled.keySet().forEach(name -> action.accept(new Copy(path.resolve(name), () -> read(name))));
    }

    private Dataset read(String name) {
        return new Bundle.Member(name, root, name, Digest.NONE, true).read().orElseThrow();
    }

    private String digestOfEarlier(String name, Format format) {
        Dataset earlier = read(name);
        if (earlier.format() != format) {
            throw new BundleException(
                    path.resolve(name).toString(),
                    "is an earlier copy for " + earlier.format() + ", and one root cannot list both formats;"
                            + " choose another --to");
        }
        return earlier.manifestSha256();
    }

    /** A damaged receipt only means that nothing can be kept. */
    private Optional<Receipt> receiptIn(String name) {
        try {
            return Receipt.in(root.folder(name));
        } catch (BundleException _) {
            return Optional.empty();
        }
    }

    private Set<String> filesOf(String name) {
        return receiptIn(name).map(receipt -> receipt.files().keySet()).orElse(Set.of());
    }

    private static void writeRoot(Path file, Format format, Map<String, String> datasets) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            if (format == Format.S2AND_1) {
                Manifests1.collection(out, datasets);
                return;
            }
            RootManifest.writeForCopy(out, sink -> {
                for (String name : datasets.keySet()) {
                    sink.accept(name);
                }
            });
        }
    }

    @Override
    public void close() {
        store.close();
        workshop.close();
    }
}
