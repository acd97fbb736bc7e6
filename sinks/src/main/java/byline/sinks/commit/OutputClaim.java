package byline.sinks.commit;

import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.RootManifest;
import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A writer's first step: makes an output its own, or makes sure that it was built the same way. */
public final class OutputClaim {
    private static final int MAX_ATTEMPTS = 5;

    private OutputClaim() {}

    /**
     * Returns the output's identity: {@code wanted} if the output had none.
     *
     * @throws RefusedException if the output is someone else's, or was built from other input
     */
    public static BundleIdentity claim(ObjectStore store, BundleIdentity wanted) {
        store.checkWritable();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            Optional<StoredManifest> stored = StoredManifest.readPath(store, BundleIdentity.PATH);
            if (stored.isPresent()) {
                return matching(store, stored.get(), wanted);
            }
            checkUnclaimed(store, wanted);
            Commits.await(store.upload().commit(BundleIdentity.PATH, null, Content.of(wanted.write())));
        }
        throw StoreException.passing("cannot write " + store.uri(BundleIdentity.PATH), null);
    }

    private static BundleIdentity matching(ObjectStore store, StoredManifest stored, BundleIdentity wanted) {
        BundleIdentity found;
        try {
            found = BundleIdentity.read(stored.bytes());
        } catch (ManifestException e) {
            throw new RefusedException(
                    store.uri(BundleIdentity.PATH) + " " + e.getMessage(),
                    e.isDamaged() ? "Delete that file and start again" : "Choose another --output");
        }
        String output = "the output " + store.uri("");
        Optional<String> difference = wanted.lineage().differenceFrom(found.lineage());
        if (difference.isPresent()) {
            throw new RefusedException(
                    output + " " + difference.get(), "Go back to what built it, or choose an empty --output");
        }
        if (!Objects.equals(found.until(), wanted.until())) {
            throw new RefusedException(
                    output + (found.until() == null ? " follows the whole history" : " ends at " + found.until()),
                    "Each --until needs an output of its own: choose an empty --output");
        }
        if (wanted.trimmedStarts() != null && !wanted.trimmedStarts().equals(found.trimmedStarts())) {
            throw notEmpty(store);
        }
        return found;
    }

    private static void checkUnclaimed(ObjectStore store, BundleIdentity wanted) {
        if (wanted.trimmedStarts() != null || wanted.until() != null) {
            try (Stream<String> folders = store.folders()) {
                if (folders.anyMatch(name -> StoredManifest.read(store, name).isPresent())) {
                    throw notEmpty(store);
                }
            }
        }
        store.open(RootManifest.PATH).ifPresent(opened -> {
            try (StoredObject root = opened) {
                RootManifest.read(root.content(), name -> {});
            } catch (ManifestException e) {
                throw new RefusedException(
                        store.uri(RootManifest.PATH) + " " + e.getMessage(), "Choose an empty --output");
            } catch (IOException e) {
                throw StoredManifest.cannotRead(store, RootManifest.PATH, e);
            }
        });
    }

    private static RefusedException notEmpty(ObjectStore store) {
        return new RefusedException(
                "the output " + store.uri("") + " may hold more history than this writer can read",
                "Choose an empty --output");
    }
}
