package byline.topology.model;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A store for one thread, which answers at once unless a test makes it slow or makes it fail. */
public final class MemoryStore implements ObjectStore {
    private record Version(byte[] bytes, String tag, Instant modified) implements StoredObject {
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

    private final InstantSource clock;
    private final NavigableMap<String, Version> objects = new TreeMap<>();
    private final List<String> writes = new ArrayList<>();
    private final List<Runnable> held = new ArrayList<>();
    private Predicate<String> holding = path -> false;
    private Predicate<String> failing = path -> false;
    private Consumer<String> onSwap = path -> {};
    private long versions;
    private int failures;

    public MemoryStore(InstantSource clock) {
        this.clock = clock;
    }

    /** The paths written since the last call. */
    public List<String> takeWrites() {
        List<String> taken = List.copyOf(writes);
        writes.clear();
        return taken;
    }

    /** Keeps the swaps of these paths waiting, until {@link #release}. */
    public void hold(Predicate<String> paths) {
        holding = paths;
    }

    public int heldSwaps() {
        return held.size();
    }

    public void release() {
        holding = path -> false;
        held.forEach(Runnable::run);
        held.clear();
    }

    /** Refuses to open these paths, which is any commit's first step. */
    public void fail(Predicate<String> paths) {
        failing = paths;
    }

    public int failures() {
        return failures;
    }

    public byte[] bytes(String path) {
        return Optional.ofNullable(objects.get(path))
                .orElseThrow(() -> new AssertionError("there is no " + path))
                .bytes;
    }

    public boolean has(String path) {
        return objects.containsKey(path);
    }

    void onSwap(Consumer<String> listener) {
        onSwap = listener;
    }

    @Override
    public String uri(String path) {
        return "memory://output/" + path;
    }

    @Override
    public Optional<StoredObject> open(String path) {
        if (failing.test(path)) {
            failures++;
            throw StoreException.passing("cannot read " + uri(path), null);
        }
        return Optional.ofNullable(objects.get(path));
    }

    @Override
    public Stream<String> list(String folder) {
        return List.copyOf((folder.isEmpty() ? objects : objects.subMap(folder + "/", folder + "0")).keySet()).stream();
    }

    @Override
    public Stream<String> folders() {
        return list("").filter(path -> path.contains("/"))
                .map(path -> path.substring(0, path.indexOf('/')))
                .distinct();
    }

    @Override
    public void delete(Collection<String> paths) {
        paths.forEach(objects::remove);
    }

    @Override
    public void put(String path, Content content) {
        write(path, bytesOf(content));
    }

    @Override
    public Upload upload() {
        return new MemoryUpload();
    }

    @Override
    public void checkWritable() {}

    @Override
    public void close() {}

    private void write(String path, byte[] bytes) {
        writes.add(path);
        objects.put(path, new Version(bytes, Long.toString(++versions), clock.instant()));
    }

    private Upload.Swap swap(String path, String tag, byte[] bytes) {
        if (!(has(path) ? objects.get(path).tag.equals(tag) : tag == null)) {
            return Upload.Swap.REFUSED;
        }
        write(path, bytes);
        onSwap.accept(path);
        return Upload.Swap.DONE;
    }

    private static byte[] bytesOf(Content content) {
        if (content instanceof Content.InMemory inMemory) {
            byte[] bytes = new byte[(int) inMemory.size()];
            inMemory.bytes().duplicate().get(bytes);
            return bytes;
        }
        try {
            Path file = ((Content.OnDisk) content).file();
            byte[] bytes = Files.readAllBytes(file);
            Files.delete(file);
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class MemoryUpload implements Upload {
        private final List<String> created = new ArrayList<>();

        @Override
        public Path spillFile(String path) {
            return Path.of(System.getProperty("java.io.tmpdir"), "byline-test-" + path.replace('/', '-'));
        }

        @Override
        public void create(String path, Content content) {
            if (has(path)) {
                throw new AssertionError(path + " was written twice");
            }
            created.add(path);
            put(path, content);
        }

        @Override
        public CompletableFuture<Swap> commit(String path, String tag, Content content) {
            byte[] bytes = bytesOf(content);
            return CompletableFuture.supplyAsync(
                    () -> swap(path, tag, bytes), holding.test(path) ? held::add : Runnable::run);
        }

        @Override
        public void abandon() {
            delete(created);
        }
    }
}
