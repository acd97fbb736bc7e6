package byline.sinks.commit;

import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** A dataset manifest's bytes as the store has them, which may or may not be sound. */
public record StoredManifest(byte[] bytes, String tag, Instant modified) {
    public static Optional<StoredManifest> read(ObjectStore store, String dataset) {
        return readPath(store, DatasetName.manifestPath(dataset));
    }

    public static Optional<StoredManifest> readPath(ObjectStore store, String path) {
        return store.open(path).map(opened -> {
            try (StoredObject object = opened) {
                return new StoredManifest(object.content().readAllBytes(), object.tag(), object.modified());
            } catch (IOException e) {
                throw cannotRead(store, path, e);
            }
        });
    }

    static StoreException cannotRead(ObjectStore store, String path, IOException cause) {
        return StoreException.passing("cannot read " + store.uri(path) + ": " + cause.getMessage(), cause);
    }

    public DatasetManifest parse() throws ManifestException {
        return ManifestReader.read(bytes);
    }
}
