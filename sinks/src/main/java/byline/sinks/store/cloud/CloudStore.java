package byline.sinks.store.cloud;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.ObjectPaths;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoredObject;
import byline.sinks.store.UnfinishedWrite;
import byline.sinks.store.Upload;
import byline.sinks.store.cloud.Bucket.Page;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The objects below a prefix of a bucket. */
public final class CloudStore implements ObjectStore {
    private static final int DELETES_AT_ONCE = 256;

    private final BucketLocation location;
    private final Supplier<Bucket> connect;
    private final Requests requests;
    private final Transfers transfers;
    private @Nullable Bucket connected;

    /** Connects at the first request, since finding credentials can take requests of its own. */
    public CloudStore(BucketLocation location, Patience patience, Supplier<Bucket> connect) {
        this.location = location;
        this.connect = connect;
        this.requests = new Requests(location, patience);
        this.transfers = new Transfers(requests);
    }

    private synchronized Bucket bucket() {
        if (connected == null) {
            connected = requests.call("open", location.prefix(), connect);
        }
        return connected;
    }

    @Override
    public String uri(String path) {
        return location.uriOfKey(location.keysBelow(path));
    }

    @Override
    public Optional<StoredObject> open(String path) {
        String key = location.key(path);
        return requests.call("read", key, () -> bucket().get(key))
                .map(version -> new CloudObject(bucket(), requests, key, version));
    }

    @Override
    public Stream<String> list(String folder) {
        // A console's "new folder" is an empty object whose name ends in a slash.
        return paths(location.keysBelow(folder), false).filter(path -> isVisible(path) && !path.endsWith("/"));
    }

    @Override
    public Stream<String> folders() {
        return paths(location.prefix(), true).map(ObjectPaths::folder).filter(CloudStore::isVisible);
    }

    private static boolean isVisible(String path) {
        return !path.isEmpty() && !ObjectPaths.isHidden(path);
    }

    private Stream<String> paths(String prefix, boolean folders) {
        return pages(prefix, page -> bucket().list(prefix, folders, page)).map(location::pathOf);
    }

    private <T> Stream<T> pages(String prefix, Function<@Nullable String, Page<T>> fetch) {
        return StreamSupport.stream(new Pages<>(page -> requests.call("list", prefix, () -> fetch.apply(page))), false);
    }

    @Override
    public void delete(Collection<String> paths) {
        List<String> keys = paths.stream().map(location::key).toList();
        for (int start = 0; start < keys.size(); start += DELETES_AT_ONCE) {
            InFlight.await(Transfers.all(keys.subList(start, Math.min(start + DELETES_AT_ONCE, keys.size())).stream()
                    .map(key -> transfers.send(
                            "delete", key, () -> requests.run("delete", key, () -> bucket().delete(key))))
                    .toList()));
        }
    }

    @Override
    public void put(String path, Content content) {
        try {
            String key = location.key(path);
            bucket().put(key, new Payload(content, () -> false), requests);
        } finally {
            Payload.release(content);
        }
    }

    @Override
    public Upload upload() {
        return new CloudUpload(location, bucket(), requests, transfers);
    }

    @Override
    public void checkWritable() {
        SpillFolder.removeStale(SpillFolder.usualParent(), Instant.now());
        ConditionProbe.check(this);
    }

    @Override
    public Stream<UnfinishedWrite> unfinishedWrites(Predicate<String> ours) {
        Stream<UnfinishedWrite> uploads = pages(
                        location.prefix(), page -> bucket().openUploads(location.prefix(), page))
                .filter(upload -> ours.test(location.pathOf(upload.key())))
                .map(upload -> new UnfinishedWrite(
                        location.pathOf(upload.key()),
                        upload.started(),
                        () -> requests.run("abort", upload.key(), () -> bucket().abort(upload.key(), upload.id()))));
        return Stream.concat(
                uploads, paths(location.prefix() + ConditionProbe.PREFIX, false).flatMap(this::leftProbe));
    }

    private Stream<UnfinishedWrite> leftProbe(String path) {
        return open(path).stream().map(probe -> {
            try (probe) {
                return new UnfinishedWrite(path, probe.modified(), () -> delete(List.of(path)));
            }
        });
    }

    @Override
    public void close() {
        transfers.close();
        synchronized (this) {
            if (connected != null) {
                connected.close();
            }
        }
    }
}
