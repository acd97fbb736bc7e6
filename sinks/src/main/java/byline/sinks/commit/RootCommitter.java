package byline.sinks.commit;

import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.manifest.RootManifest;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import byline.sinks.table.Spool;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Iterator;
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
 * Keeps the root manifest in step with the datasets. It has no state of its own. A writer reads the root, declares its
 * {@link RootIntent}, checks the names against their datasets' manifests, and swaps. Its check can go stale while it
 * stalls, so a writer that has nothing to change but finds an intent swaps too, and the stale swap is refused.
 */
public final class RootCommitter {
    private static final int MAX_ATTEMPTS = 20;
    private static final int CHECKS_IN_FLIGHT = 32;
    private static final int FOLDERS_PER_BATCH = 250_000;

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
        SortedMap<String, Boolean> listed = new TreeMap<>(expected);
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            if (settle(listed)) {
                return;
            }
        }
        throw StoreException.passing(store.uri(RootManifest.PATH) + " keeps changing under other writers", null);
    }

    /** Returns whether the root manifest is settled for the names in {@code listed}, which it corrects. */
    private boolean settle(SortedMap<String, Boolean> listed) {
        try (NameList before = new NameList()) {
            Optional<StoredObject> found = store.open(RootManifest.PATH);
            if (found.isEmpty()) {
                return rebuild(null, listed);
            }
            String tag = null;
            long generation;
            try (StoredObject root = found.get()) {
                tag = root.tag();
                generation = RootManifest.read(root.content(), before::add);
            } catch (ManifestException e) {
                if (!e.isDamaged()) {
                    throw new RefusedException(
                            store.uri(RootManifest.PATH) + " " + e.getMessage(), "Choose another --output");
                }
                return rebuild(tag, listed);
            }
            return merge(tag, generation, before, listed);
        } catch (IOException e) {
            throw StoredManifest.cannotRead(store, RootManifest.PATH, e);
        }
    }

    private boolean merge(String tag, long generation, NameList before, SortedMap<String, Boolean> listed)
            throws IOException {
        RootIntent intent = RootIntent.read(store);
        boolean writes = intent.threatens(generation) || RootMerge.merge(before, listed, name -> {});
        if (writes && !intent.declare(store, generation)) {
            return false;
        }
        SortedMap<String, Boolean> corrections = contradicted(listed);
        listed.putAll(corrections);
        if (!writes) {
            return corrections.isEmpty();
        }
        try (NameList after = new NameList()) {
            RootMerge.merge(before, listed, after::add);
            return swap(tag, generation + 1, after);
        }
    }

    /** Needs no intent, since whoever else finds the root missing or damaged swaps it too. */
    private boolean rebuild(@Nullable String tag, SortedMap<String, Boolean> listed) throws IOException {
        NameList names = new NameList();
        try (Stream<String> folders = store.folders()) {
            for (Iterator<String> rest = folders.iterator(); rest.hasNext(); ) {
                SortedMap<String, Boolean> batch = new TreeMap<>();
                while (rest.hasNext() && batch.size() < FOLDERS_PER_BATCH) {
                    String name = rest.next();
                    batch.put(name, listed.getOrDefault(name, false));
                }
                batch.putAll(contradicted(batch));
                try (NameList before = names) {
                    names = new NameList();
                    RootMerge.merge(before, batch, names::add);
                }
            }
            return swap(tag, Math.max(RootIntent.read(store).generation(), 0) + 1, names);
        } finally {
            names.close();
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

    private boolean hasSignatures(String dataset, boolean expected) {
        return StoredManifest.read(store, dataset)
                .filter(stored -> isListed(dataset, stored, expected))
                .isPresent();
    }

    /** A manifest that cannot be read contradicts nothing, so damage past its first fields would change no yes. */
    private static boolean isListed(String dataset, StoredManifest stored, boolean expected) {
        if (expected && ManifestReader.opensWithSignatures(stored.bytes(), dataset)) {
            return true;
        }
        try {
            var manifest = stored.parse();
            return manifest.hasSignatures() && DatasetName.of(manifest.block()).equals(dataset);
        } catch (ManifestException _) {
            return expected;
        }
    }
}
