package byline.cli.live;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A real store that can be away, or can hold uploads after their first object. It passes for a bucket. */
final class UnsteadyStore implements ObjectStore {
    static final String AWAY = "the store does not answer";

    final AtomicInteger held = new AtomicInteger();
    final AtomicInteger abandoned = new AtomicInteger();
    volatile boolean away;

    private final ObjectStore real;
    private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    UnsteadyStore(ObjectStore real) {
        this.real = real;
    }

    void hold() {
        gate = new CompletableFuture<>();
    }

    void release() {
        gate.complete(null);
    }

    @Override
    public String uri(String path) {
        return "unsteady:" + real.uri(path);
    }

    @Override
    public Optional<StoredObject> open(String path) {
        return reached().open(path);
    }

    @Override
    public Stream<String> list(String folder) {
        return reached().list(folder);
    }

    @Override
    public Stream<String> folders() {
        return reached().folders();
    }

    @Override
    public void delete(Collection<String> paths) {
        reached().delete(paths);
    }

    @Override
    public void put(String path, Content content) {
        reached().put(path, content);
    }

    @Override
    public Upload upload() {
        return new HeldUpload(reached().upload());
    }

    @Override
    public void checkWritable() {
        reached().checkWritable();
    }

    @Override
    public void close() {
        real.close();
    }

    private ObjectStore reached() {
        if (away) {
            throw StoreException.passing(AWAY, null);
        }
        return real;
    }

    private final class HeldUpload implements Upload {
        private final Upload upload;

        HeldUpload(Upload upload) {
            this.upload = upload;
        }

        @Override
        public Path spillFile(String path) {
            return upload.spillFile(path);
        }

        @Override
        public void create(String path, Content content) {
            upload.create(path, content);
            if (!gate.isDone()) {
                held.incrementAndGet();
                gate.join();
            }
        }

        @Override
        public CompletableFuture<Swap> commit(String path, String tag, Content content) {
            return upload.commit(path, tag, content);
        }

        @Override
        public void abandon() {
            upload.abandon();
            abandoned.incrementAndGet();
        }
    }
}
