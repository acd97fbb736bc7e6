package byline.sinks.store;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The objects under one root. Paths are relative to it, separated by {@code /}, and never escaped. Stores are safe for
 * many threads, and fail with a {@link StoreException} that names the location.
 */
public interface ObjectStore extends AutoCloseable {
    /** The absolute URI of a path, or of the root for the empty path, as another program would open it. */
    String uri(String path);

    /** Opens an object, or returns nothing if it does not exist. */
    Optional<StoredObject> open(String path);

    /** The paths of all objects below a folder, at any depth, fetched as the stream is read. Close the stream. */
    Stream<String> list(String folder);

    /** The names of the folders directly under the root, fetched as the stream is read. Close the stream. */
    Stream<String> folders();

    /** Deletes objects. One that is already gone is no error. */
    void delete(Collection<String> paths);

    /** Writes an object whole and durably, over any that is there. Bundles never use it: they go through {@link #upload}. */
    void put(String path, Content content);

    /** Starts a set of new objects that one compare-and-swap will make visible. */
    Upload upload();

    /** Makes sure, before a writer starts, that the root is writable and that conditional writes are enforced. */
    void checkWritable();

    /**
     * The writes that began and have not ended, which no listing shows. Close the stream.
     *
     * @param ours tells Byline's paths from others', where the store cannot tell who began a write
     */
    default Stream<UnfinishedWrite> unfinishedWrites(Predicate<String> ours) {
        return Stream.empty();
    }

    /** Waits for the commits in flight, then lets go of threads and connections. */
    @Override
    void close();
}
