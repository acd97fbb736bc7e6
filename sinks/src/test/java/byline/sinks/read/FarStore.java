package byline.sinks.read;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import byline.sinks.store.local.LocalStore;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A local folder that passes for a bucket, notes its requests, and lets a test act between two of them. */
public final class FarStore implements ObjectStore {
    public final List<String> opened = new CopyOnWriteArrayList<>();
    public final List<String> written = new CopyOnWriteArrayList<>();

    private final ObjectStore folder;
    private final AtomicReference<Runnable> beforeFirstTable = new AtomicReference<>(() -> {});

    public FarStore(Path folder) {
        this.folder = new LocalStore(folder);
    }

    /** Publishes a block again and removes the files that this retires, just before the first table is asked for. */
    public static FarStore cleanedMidway(Path root, SampleBlock changed, String dataset, String retiredKey) {
        FarStore store = new FarStore(root);
        store.beforeFirstTable.set(() -> {
            Path retired = Samples.file(root.resolve(dataset), retiredKey);
            Samples.publish(root, changed);
            Samples.delete(retired);
        });
        return store;
    }

    /** The names of the tables and indexes that were fetched. */
    public List<String> dataFetched() {
        return opened.stream()
                .filter(path -> !path.endsWith(".json"))
                .map(path -> path.substring(path.lastIndexOf('/') + 1))
                .toList();
    }

    @Override
    public String uri(String path) {
        return "s3://airflow_conn@far/away" + (path.isEmpty() ? "" : "/" + path);
    }

    @Override
    public Optional<StoredObject> open(String path) {
        if (path.endsWith(".arrow")) {
            beforeFirstTable.getAndSet(() -> {}).run();
        }
        opened.add(path);
        return folder.open(path);
    }

    @Override
    public Stream<String> list(String prefix) {
        return folder.list(prefix);
    }

    @Override
    public Stream<String> folders() {
        return folder.folders();
    }

    @Override
    public void delete(Collection<String> paths) {
        folder.delete(paths);
    }

    @Override
    public void put(String path, Content content) {
        written.add(path);
        folder.put(path, content);
    }

    @Override
    public Upload upload() {
        return folder.upload();
    }

    @Override
    public void checkWritable() {
        folder.checkWritable();
    }

    @Override
    public void close() {
        folder.close();
    }
}
