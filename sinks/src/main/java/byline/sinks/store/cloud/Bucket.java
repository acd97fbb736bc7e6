package byline.sinks.store.cloud;

import java.io.Closeable;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One service's requests. Unless it is given {@link Requests}, a method tries once and throws {@link RequestFailure}. */
public interface Bucket extends AutoCloseable {
    /** An answer's body, and a way to let go of its connection without reading the rest. */
    record Download(InputStream body, Closeable abort) {}

    record Version(long size, String tag, Instant modified, Download download) {}

    /** Part of a listing, and what asks for the next part if there is one. */
    record Page<T>(List<T> items, @Nullable String next) {}

    record OpenUpload(String key, String id, Instant started) {}

    Optional<Version> get(String key);

    /** The rest of a version whose download broke off. */
    Download resume(String key, String tag, long offset);

    /** The keys that start with a prefix, or the folders directly below it, each with its last slash. */
    Page<String> list(String prefix, boolean folders, @Nullable String page);

    /** Succeeds also if there is no such object. */
    void delete(String key);

    /** Writes whatever is there, in as many requests as its size needs. Stops early once the payload is cancelled. */
    void put(String key, Payload payload, Requests requests);

    /** Writes if the object has this tag, or does not exist for a null tag. */
    void swap(String key, @Nullable String tag, Payload payload);

    /** The multipart uploads that take space until they are aborted. */
    default Page<OpenUpload> openUploads(String prefix, @Nullable String page) {
        return new Page<>(List.of(), null);
    }

    default void abort(String key, String uploadId) {}

    @Override
    void close();
}
