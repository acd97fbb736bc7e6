package byline.sinks.store.gcs;

import static byline.sinks.store.gcs.GcsErrors.sorted;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.cloud.Bucket;
import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.CloudStore;
import byline.sinks.store.cloud.Patience;
import byline.sinks.store.cloud.Payload;
import byline.sinks.store.cloud.RequestFailure;
import byline.sinks.store.cloud.RequestFailure.Kind;
import byline.sinks.store.cloud.Requests;
import com.google.cloud.ReadChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobId;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobListOption;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Cloud Storage bucket. A tag is an object's generation number. */
public final class GcsBucket implements Bucket {
    private final Storage client;
    private final String bucket;
    private final GcsWrites writes;

    private GcsBucket(Storage client, String bucket, Patience patience) {
        this.client = client;
        this.bucket = bucket;
        this.writes = new GcsWrites(client, patience);
    }

    public static ObjectStore store(BucketLocation location, Map<String, String> environment, Patience patience) {
        return new CloudStore(
                location,
                patience,
                () -> new GcsBucket(GcsClients.build(environment, patience), location.bucket(), patience));
    }

    @Override
    public Optional<Version> get(String key) {
        return sorted(() -> Optional.ofNullable(client.get(BlobId.of(bucket, key))))
                .map(blob -> new Version(
                        blob.getSize(),
                        blob.getGeneration().toString(),
                        blob.getUpdateTimeOffsetDateTime().toInstant(),
                        download(blob.getBlobId(), 0, Kind.BUSY)));
    }

    @Override
    public Download resume(String key, String tag, long offset) {
        return download(BlobId.of(bucket, key, Long.valueOf(tag)), offset, Kind.STALE);
    }

    /** Starts the download at once, since a generation that has been replaced can no longer be asked for. */
    private Download download(BlobId id, long offset, Kind ifReplaced) {
        ReadChannel channel = client.reader(id);
        try {
            return sorted(() -> {
                channel.setChunkSize(0);
                channel.seek(offset);
                InputStream body = new BufferedInputStream(Channels.newInputStream(channel));
                body.mark(1);
                body.read();
                body.reset();
                return new Download(body, channel);
            });
        } catch (RequestFailure failure) {
            channel.close();
            throw GcsErrors.status(failure) == 404
                    ? new RequestFailure(ifReplaced, "it was replaced or deleted meanwhile", failure)
                    : failure;
        }
    }

    @Override
    public Page<String> list(String prefix, boolean folders, @Nullable String page) {
        List<BlobListOption> options =
                new ArrayList<>(List.of(BlobListOption.prefix(prefix), BlobListOption.fields(Storage.BlobField.NAME)));
        if (folders) {
            options.add(BlobListOption.currentDirectory());
        }
        if (page != null) {
            options.add(BlobListOption.pageToken(page));
        }
        var listed = sorted(() -> client.list(bucket, options.toArray(BlobListOption[]::new)));
        return new Page<>(
                listed.streamValues()
                        .filter(blob -> blob.isDirectory() == folders)
                        .map(Blob::getName)
                        .toList(),
                listed.getNextPageToken());
    }

    @Override
    public void delete(String key) {
        sorted(() -> client.delete(BlobId.of(bucket, key)));
    }

    @Override
    public void put(String key, Payload payload, Requests requests) {
        requests.run("write", key, () -> writes.write(BlobId.of(bucket, key), null, payload));
    }

    @Override
    public void swap(String key, @Nullable String tag, Payload payload) {
        writes.write(BlobId.of(bucket, key), tag == null ? 0 : Long.parseLong(tag), payload);
    }

    /** Over HTTP the client holds nothing of its own to close. */
    @Override
    public void close() {
        writes.close();
    }
}
