package byline.sinks.simulation;

import byline.sinks.store.StoredObject;
import byline.sinks.table.Sha256;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A bucket in memory. As on S3, a tag follows the content. Every change is shown to a watcher. */
final class Server {
    record Version(byte[] bytes, String tag, Instant modified) implements StoredObject {
        @Override
        public InputStream content() {
            return new ByteArrayInputStream(bytes);
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public void close() {}
    }

    private final NavigableMap<String, Version> objects = new TreeMap<>();
    private final Scheduler scheduler;
    private BiConsumer<String, Version> watcher = (path, before) -> {};

    Server(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** The watcher gets the path that changed and what it held before. */
    void watch(BiConsumer<String, Version> watcher) {
        this.watcher = watcher;
    }

    Version get(String path) {
        return objects.get(path);
    }

    List<String> list(String prefix) {
        return List.copyOf(objects.subMap(prefix, prefix + Character.MAX_VALUE).keySet());
    }

    boolean put(String path, byte[] bytes) {
        changed(path, objects.put(path, new Version(bytes, Sha256.of(bytes), scheduler.now())));
        return true;
    }

    boolean swap(String path, String tag, byte[] bytes) {
        Version current = objects.get(path);
        return Objects.equals(tag, current == null ? null : current.tag()) && put(path, bytes);
    }

    boolean delete(String path) {
        Version before = objects.remove(path);
        if (before != null) {
            changed(path, before);
        }
        return before != null;
    }

    /** A failure goes straight to the scheduler, so that the code under test cannot swallow it. */
    private void changed(String path, Version before) {
        try {
            watcher.accept(path, before);
        } catch (AssertionError | RuntimeException e) {
            scheduler.fail(e);
        }
    }
}
