package byline.sinks.commit;

import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.RootManifest;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import byline.sinks.table.Spool;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the root manifest in step with the datasets. It has no state of its own. Whoever writes a name checks it against
 * that dataset's manifest <em>afterwards</em>, so of any writers that race, the last one leaves the truth.
 */
public final class RootCommitter {
    private static final int MAX_ATTEMPTS = 20;
    private static final int CHECKS_IN_FLIGHT = 32;

    private final ObjectStore store;
    private final Executor readers;

    /** The executor reads dataset manifests, several at a time. */
    public RootCommitter(ObjectStore store, Executor readers) {
        this.store = store;
        this.readers = readers;
    }

    /**
     * Lists or drops datasets. A root manifest that is missing or damaged is rebuilt from the folders.
     *
     * @param expected for each changed dataset, whether the caller last saw it with a signature
     */
    public void update(Map<String, Boolean> expected) {
        SortedMap<String, Boolean> unsettled = new TreeMap<>(expected);
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            if (merge(unsettled)) {
                unsettled = contradicted(unsettled);
                if (unsettled.isEmpty()) {
                    return;
                }
            }
        }
        throw StoreException.passing(store.uri(RootManifest.PATH) + " keeps changing under other writers", null);
    }

    /** Returns whether the root manifest was seen to agree with {@code listed}, to which a rebuild adds. */
    private boolean merge(SortedMap<String, Boolean> listed) {
        try {
            Optional<StoredObject> found = store.open(RootManifest.PATH);
            if (found.isEmpty()) {
                return rebuild(null, listed);
            }
            try (StoredObject root = found.get();
                    RootMerge merge = new RootMerge(listed)) {
                String tag = root.tag();
                long generation;
                try {
                    generation = RootManifest.read(root.content(), merge::acceptListed);
                } catch (ManifestException e) {
                    if (!e.isDamaged()) {
                        throw new RefusedException(
                                store.uri(RootManifest.PATH) + " " + e.getMessage(), "Choose another --output");
                    }
                    return rebuild(tag, listed);
                }
                NameList names = merge.finish();
                return !merge.differs() || swap(tag, generation + 1, names);
            }
        } catch (IOException e) {
            throw StoredManifest.cannotRead(store, RootManifest.PATH, e);
        }
    }

    private boolean rebuild(@Nullable String tag, SortedMap<String, Boolean> listed) throws IOException {
        SortedMap<String, Boolean> others = new TreeMap<>();
        try (Stream<String> folders = store.folders()) {
            folders.filter(name -> !listed.containsKey(name)).forEach(name -> others.put(name, false));
        }
        listed.putAll(others);
        listed.putAll(contradicted(others));
        try (RootMerge merge = new RootMerge(listed)) {
            return swap(tag, 1, merge.finish());
        }
    }

    private boolean swap(@Nullable String tag, long generation, NameList names) throws IOException {
        Upload upload = store.upload();
        try (Spool spool = new Spool()) {
            spool.begin(Scratch::newFile);
            RootManifest.write(Channels.newOutputStream(spool), generation, names);
            spool.finish();
            return Commits.await(upload.commit(RootManifest.PATH, tag, spool.take())) == Upload.Swap.DONE;
        }
    }

    /** The datasets whose own manifest says otherwise, with what it says. */
    private SortedMap<String, Boolean> contradicted(SortedMap<String, Boolean> listed) {
        List<Map.Entry<String, Boolean>> entries = new ArrayList<>(listed.entrySet());
        List<CompletableFuture<Map<String, Boolean>>> shares = new ArrayList<>();
        int share = entries.size() / CHECKS_IN_FLIGHT + 1;
        for (int start = 0; start < entries.size(); start += share) {
            List<Map.Entry<String, Boolean>> part = entries.subList(start, Math.min(entries.size(), start + share));
            shares.add(CompletableFuture.supplyAsync(() -> contradictedAmong(part), readers));
        }
        SortedMap<String, Boolean> contradicted = new TreeMap<>();
        shares.forEach(found -> contradicted.putAll(Commits.await(found)));
        return contradicted;
    }

    private Map<String, Boolean> contradictedAmong(List<Map.Entry<String, Boolean>> entries) {
        Map<String, Boolean> contradicted = new TreeMap<>();
        for (Map.Entry<String, Boolean> entry : entries) {
            if (hasSignatures(entry.getKey(), entry.getValue()) != entry.getValue()) {
                contradicted.put(entry.getKey(), !entry.getValue());
            }
        }
        return contradicted;
    }

    private boolean hasSignatures(String dataset, boolean ifUnreadable) {
        Optional<StoredManifest> stored = StoredManifest.read(store, dataset);
        try {
            return stored.isPresent() && isListed(dataset, stored.get());
        } catch (ManifestException e) {
            return ifUnreadable;
        }
    }

    private static boolean isListed(String dataset, StoredManifest stored) throws ManifestException {
        var manifest = stored.parse();
        return manifest.hasSignatures() && DatasetName.of(manifest.block()).equals(dataset);
    }
}
