package byline.sinks.simulation;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One node's view of the server. It promises what the interface does, and no more. */
final class SimulatedStore implements ObjectStore {
    private static final int PAGE = 12;

    private final Server server;
    private final Node node;

    SimulatedStore(Server server, Node node) {
        this.server = server;
        this.node = node;
    }

    @Override
    public String uri(String path) {
        return "sim://bucket/" + path;
    }

    @Override
    public Optional<StoredObject> open(String path) {
        return node.request("get " + path, () -> Optional.ofNullable(server.get(path)));
    }

    /** In pages, between which the objects can change. */
    @Override
    public Stream<String> list(String folder) {
        List<String> paths = new ArrayList<>();
        List<String> page;
        do {
            String after = paths.isEmpty() ? "" : paths.get(paths.size() - 1);
            page = node.request(
                    "list " + folder,
                    () -> server.list(folder + "/").stream()
                            .filter(path -> path.compareTo(after) > 0)
                            .limit(PAGE)
                            .toList());
            paths.addAll(page);
        } while (page.size() == PAGE);
        return paths.stream();
    }

    @Override
    public Stream<String> folders() {
        return node.request("list the root", () -> server.list("")).stream()
                .filter(path -> path.contains("/"))
                .map(path -> path.substring(0, path.indexOf('/')))
                .distinct();
    }

    @Override
    public void delete(Collection<String> paths) {
        paths.forEach(path -> node.request("delete " + path, () -> server.delete(path)));
    }

    @Override
    public void put(String path, Content content) {
        byte[] bytes = copy(content);
        node.request("put " + path, () -> server.put(path, bytes));
    }

    private static byte[] copy(Content content) {
        ByteBuffer buffer = ((Content.InMemory) content).bytes().duplicate();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    @Override
    public Upload upload() {
        return new SimulatedUpload();
    }

    @Override
    public void checkWritable() {}

    @Override
    public void close() {}

    private final class SimulatedUpload implements Upload {
        private final List<String> created = new ArrayList<>();
        private StoreException failure;
        private Swap outcome = Swap.REFUSED;

        @Override
        public Path spillFile(String path) {
            throw new UnsupportedOperationException("simulated tables are small");
        }

        @Override
        public void create(String path, Content content) {
            created.add(path);
            try {
                put(path, content);
            } catch (StoreException e) {
                failure = e;
            }
        }

        @Override
        public CompletableFuture<Swap> commit(String path, String tag, Content content) {
            if (failure != null) {
                abandon();
                return CompletableFuture.failedFuture(failure);
            }
            byte[] bytes = copy(content);
            try {
                outcome = node.request("swap " + path, () -> server.swap(path, tag, bytes)) ? Swap.DONE : Swap.REFUSED;
            } catch (StoreException e) {
                if (!node.wentUnanswered()) {
                    abandon();
                    return CompletableFuture.failedFuture(e);
                }
                outcome = Swap.UNKNOWN;
            }
            node.step();
            return CompletableFuture.completedFuture(outcome);
        }

        @Override
        public void abandon() {
            try {
                if (outcome == Swap.REFUSED && !node.isDead()) {
                    delete(created);
                }
            } catch (StoreException _) {
                // What is left is for clean-up.
            }
        }
    }
}
