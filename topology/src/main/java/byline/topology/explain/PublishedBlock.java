package byline.topology.explain;

import byline.sinks.commit.StoredManifest;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import java.util.Optional;

/** What a bundle says of one block. It needs no Kafka. */
public record PublishedBlock(ObjectStore store, String block) {
    private interface Parser<T> {
        T parse(byte[] bytes) throws ManifestException;
    }

    public String dataset() {
        return DatasetName.of(block);
    }

    public String manifestUri() {
        return store.uri(DatasetName.manifestPath(dataset()));
    }

    public Optional<DatasetManifest> manifest() {
        return read(DatasetName.manifestPath(dataset()), ManifestReader::read);
    }

    /** What the whole bundle is built from. It fails if the store is not a writer's output. */
    public BundleIdentity identity() {
        return read(BundleIdentity.PATH, BundleIdentity::read)
                .orElseThrow(() -> StoreException.lasting(
                        store.uri("") + " has no " + BundleIdentity.PATH + "; give the --output of run or replay",
                        null));
    }

    private <T> Optional<T> read(String path, Parser<T> parser) {
        return StoredManifest.readPath(store, path).map(stored -> {
            try {
                return parser.parse(stored.bytes());
            } catch (ManifestException e) {
                throw StoreException.lasting(store.uri(path) + " " + e.getMessage(), e);
            }
        });
    }
}
