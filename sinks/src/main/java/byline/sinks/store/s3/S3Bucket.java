package byline.sinks.store.s3;

import static byline.sinks.store.s3.S3Errors.sorted;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.cloud.Bucket;
import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.CloudStore;
import byline.sinks.store.cloud.Patience;
import byline.sinks.store.cloud.Payload;
import byline.sinks.store.cloud.RequestFailure;
import byline.sinks.store.cloud.Requests;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;

/** An S3 bucket. A tag is an ETag. */
public final class S3Bucket implements Bucket {
    private final S3Client client;
    private final String bucket;
    private final S3Writes writes;

    private S3Bucket(S3Client client, String bucket, Patience patience) {
        this.client = client;
        this.bucket = bucket;
        this.writes = new S3Writes(client, bucket, patience);
    }

    public static ObjectStore store(BucketLocation location, Map<String, String> environment, Patience patience) {
        return new CloudStore(
                location,
                patience,
                () -> new S3Bucket(sorted(() -> S3Clients.build(environment, patience)), location.bucket(), patience));
    }

    @Override
    public Optional<Version> get(String key) {
        return sorted(() -> {
            try {
                return Optional.of(
                        version(client.getObject(get -> get.bucket(bucket).key(key))));
            } catch (NoSuchKeyException _) {
                return Optional.empty();
            }
        });
    }

    private static Version version(ResponseInputStream<GetObjectResponse> body) {
        GetObjectResponse head = body.response();
        if (head.contentLength() == null || head.eTag() == null || head.lastModified() == null) {
            body.abort();
            throw new RequestFailure(RequestFailure.Kind.REJECTED, "the server does not answer as S3 does", null);
        }
        // S3 cuts the time down to a whole second.
        return new Version(
                head.contentLength(), head.eTag(), head.lastModified().plusSeconds(1), download(body));
    }

    private static Download download(ResponseInputStream<GetObjectResponse> body) {
        return new Download(body, body::abort);
    }

    @Override
    public Download resume(String key, String tag, long offset) {
        return download(sorted(() ->
                client.getObject(get -> get.bucket(bucket).key(key).ifMatch(tag).range("bytes=" + offset + "-"))));
    }

    @Override
    public Page<String> list(String prefix, boolean folders, @Nullable String page) {
        ListObjectsV2Response listed = sorted(() -> client.listObjectsV2(list -> list.bucket(bucket)
                .prefix(prefix)
                .delimiter(folders ? "/" : null)
                .encodingType(EncodingType.URL)
                .continuationToken(page)));
        List<String> keys = folders
                ? listed.commonPrefixes().stream().map(CommonPrefix::prefix).toList()
                : listed.contents().stream().map(S3Object::key).toList();
        return new Page<>(keys, listed.nextContinuationToken());
    }

    @Override
    public void delete(String key) {
        unlessGone(() -> client.deleteObject(delete -> delete.bucket(bucket).key(key)));
    }

    @Override
    public void put(String key, Payload payload, Requests requests) {
        writes.put(key, payload, requests);
    }

    @Override
    public void swap(String key, @Nullable String tag, Payload payload) {
        writes.putWhole(key, payload, tag, tag == null ? "*" : null);
    }

    /** A page is named by the last upload's id and key. MinIO takes a prefix for a whole key, so none is sent. */
    @Override
    public Page<OpenUpload> openUploads(String prefix, @Nullable String page) {
        String[] after = page == null ? new String[2] : page.split("\n", 2);
        ListMultipartUploadsResponse listed = sorted(() -> client.listMultipartUploads(
                list -> list.bucket(bucket).uploadIdMarker(after[0]).keyMarker(after[1])));
        return new Page<>(
                listed.uploads().stream()
                        .filter(upload -> upload.key().startsWith(prefix))
                        .map(upload -> new OpenUpload(upload.key(), upload.uploadId(), upload.initiated()))
                        .toList(),
                Boolean.TRUE.equals(listed.isTruncated())
                        ? listed.nextUploadIdMarker() + "\n" + listed.nextKeyMarker()
                        : null);
    }

    @Override
    public void abort(String key, String uploadId) {
        unlessGone(() -> writes.abort(key, uploadId));
    }

    private static void unlessGone(Runnable removal) {
        try {
            sorted(() -> {
                removal.run();
                return true;
            });
        } catch (RequestFailure failure) {
            if (failure.kind() != RequestFailure.Kind.STALE) {
                throw failure;
            }
        }
    }

    @Override
    public void close() {
        writes.close();
        client.close();
    }
}
