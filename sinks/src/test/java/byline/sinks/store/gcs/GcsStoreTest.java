package byline.sinks.store.gcs;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStoreContract;
import byline.sinks.store.ObjectStores;
import org.junit.jupiter.api.AutoClose;

class GcsStoreTest extends ObjectStoreContract {
    @AutoClose
    private final FakeGcs server = new FakeGcs();

    @Override
    protected ObjectStore openStore() {
        return ObjectStores.open("gs://bucket/some root%20/", server.environment());
    }
}
