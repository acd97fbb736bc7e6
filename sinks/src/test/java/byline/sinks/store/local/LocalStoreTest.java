package byline.sinks.store.local;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStoreContract;
import byline.sinks.store.ObjectStores;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends ObjectStoreContract {
    @TempDir
    Path folder;

    @Override
    protected ObjectStore openStore() {
        return ObjectStores.open(folder.resolve("new/root").toString());
    }
}
