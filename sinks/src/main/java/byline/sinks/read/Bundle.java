package byline.sinks.read;

import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.RootManifest;
import byline.sinks.manifest.SpecFields;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import java.nio.file.Files;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The datasets at a URI: those of a bundle, or a lone one. Safe for many threads. */
public final class Bundle implements AutoCloseable {
    /** How the datasets are found. */
    public enum Shape {
        /** The URI is a dataset's folder. */
        DATASET,
        /** The root manifest lists them. */
        LISTED,
        /** They are the folders with a manifest. A live bundle's root manifest may lag, or be turned off. */
        FOLDERS
    }

    /**
     * Where a dataset may be. Its manifest has not been read yet.
     *
     * @param listed whether a root manifest or the user named it, so that it has to exist
     */
    public record Member(String name, Folder root, String path, Digest digest, boolean listed) {
        /** Reads the manifest, or returns nothing for a folder that is no dataset. */
        public Optional<Dataset> read() {
            Folder folder = root.folder(path);
            Optional<Dataset> dataset = Dataset.in(name, folder, digest);
            if (dataset.isEmpty() && listed) {
                throw new BundleException(folder.location(RootManifest.PATH), "is missing");
            }
            return dataset;
        }
    }

    private final ObjectStore store;
    private final Folder root;
    private final Shape shape;

    /** Takes the store over, and closes it with itself. */
    public Bundle(ObjectStore store) {
        this.store = store;
        this.root = Folder.rootOf(store);
        this.shape = shapeOf(root);
    }

    /** Opens the folder of a bundle or a dataset. The path of its {@code manifest.json} will do too. */
    public static Bundle open(String uri, Map<String, String> environment) {
        String folder = uri.equals(RootManifest.PATH) ? "." : uri.replaceFirst("/manifest\\.json$", "/");
        ObjectStore store = ObjectStores.open(folder, environment);
        try {
            return new Bundle(store);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
    }

    private static Shape shapeOf(Folder root) {
        root.local().filter(path -> !Files.isDirectory(path)).ifPresent(path -> {
            throw new BundleException(path.toString(), Files.exists(path) ? "is not a folder" : "does not exist");
        });
        Optional<OpenFile> identity = root.open(BundleIdentity.PATH);
        identity.ifPresent(OpenFile::close);
        Optional<OpenFile> manifest = identity.isPresent() ? Optional.empty() : root.open(RootManifest.PATH);
        if (manifest.isEmpty()) {
            return Shape.FOLDERS;
        }
        try (OpenFile file = manifest.get()) {
            return RootListing.read(file, entry -> {}, name -> {}).isRoot() ? Shape.LISTED : Shape.DATASET;
        }
    }

    /** How many datasets to work on at once: a remote store is mostly waited for, and so are uncached small files. */
    public int threads() {
        return root.local().isPresent() ? 8 : 16;
    }

    public Folder root() {
        return root;
    }

    public Shape shape() {
        return shape;
    }

    /** Reads every dataset's manifest in turn. Live blocks with nothing to publish are included. */
    public void forEachDataset(Consumer<Dataset> action) {
        boolean[] any = {false};
        forEachMember(member -> member.read().ifPresent(dataset -> {
            any[0] = true;
            action.accept(dataset);
        }));
        if (!any[0]) {
            throw noDataset();
        }
    }

    public BundleException noDataset() {
        return new BundleException(root.location(""), "holds no dataset");
    }

    /** Passes on each place where a dataset may be, holding none in memory. */
    public void forEachMember(Consumer<Member> action) {
        switch (shape) {
            case DATASET -> action.accept(new Member(root.name(), root, "", Digest.NONE, true));
            case LISTED -> {
                try (OpenFile file = root.require(RootManifest.PATH)) {
                    RootListing.read(file, entry -> action.accept(member(entry)), name -> {});
                }
            }
            case FOLDERS -> {
                try (Stream<String> folders = store.folders()) {
                    folders.filter(name -> !name.equals(SpecFields.NAME_COUNTS_INDEX) && !name.startsWith("."))
                            .forEach(name -> action.accept(new Member(name, root, name, Digest.NONE, false)));
                }
            }
        }
    }

    /** Passes on these blocks' datasets, once all are known to exist; or, given no block, every dataset. */
    public void forEachMember(Collection<String> blocks, Consumer<Member> action) {
        if (blocks.isEmpty()) {
            forEachMember(action);
            return;
        }
        Map<String, Member> known = new HashMap<>();
        if (shape == Shape.FOLDERS) {
            for (String block : blocks) {
                String name = DatasetName.of(block);
                Member member = new Member(name, root, name, Digest.NONE, false);
                member.read().ifPresent(dataset -> known.put(name, member));
            }
        } else {
            forEachMember(member -> known.put(member.name, member));
        }
        Map<String, Member> chosen = new LinkedHashMap<>();
        for (String block : blocks) {
            Member member = known.getOrDefault(DatasetName.of(block), known.get(block));
            if (member == null) {
                throw new BundleException(root.location(""), "has no block " + Fault.quote(block));
            }
            chosen.put(member.name, member);
        }
        chosen.values().forEach(action);
    }

    /** The dataset that an entry of the root manifest names. */
    public Member member(RootListing.Entry entry) {
        String path = entry.manifestPath();
        if (!("/" + path).endsWith("/" + RootManifest.PATH)) {
            throw new BundleException(
                    root.location(RootManifest.PATH), Fault.quote(path) + " is not the path of a manifest.json");
        }
        String folder = path.substring(0, path.length() - RootManifest.PATH.length());
        return new Member(entry.name(), root, folder, entry.digest(), true);
    }

    @Override
    public void close() {
        store.close();
    }
}
