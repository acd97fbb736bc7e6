package byline.sinks.store;

import java.io.InputStream;
import java.time.Instant;

/** One version of an object, open for reading. It stays that version even if the object is replaced meanwhile. */
public interface StoredObject extends AutoCloseable {
    InputStream content();

    long size();

    /** Names this version to {@link Upload#commit}. Ask before closing. */
    String tag();

    /** When this version became visible, by the store's clock; later, if it has been replaced. Ask before closing. */
    Instant modified();

    @Override
    void close();
}
