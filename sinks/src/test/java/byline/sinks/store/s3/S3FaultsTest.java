package byline.sinks.store.s3;

import static byline.sinks.store.ObjectStoreContract.all;
import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.UnfinishedWrite;
import byline.sinks.store.cloud.BucketFaults;
import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.FakeServer.Fault;
import byline.sinks.store.cloud.Patience;
import java.util.List;
import org.junit.jupiter.api.Test;

class S3FaultsTest extends BucketFaults<FakeS3> {
    @Override
    protected FakeS3 startServer() {
        return new FakeS3();
    }

    @Override
    protected ObjectStore openStore(String bucketAndFolder, Patience patience) {
        return S3Bucket.store(BucketLocation.parse("s3", bucketAndFolder), server.environment(), patience);
    }

    @Override
    protected List<Fault> passingFaults() {
        return List.of(
                new Fault.Status(400, "RequestTimeout"),
                new Fault.Status(409, "ConditionalRequestConflict"),
                new Fault.Status(429, "TooManyRequests"),
                new Fault.Status(500, "InternalError"),
                new Fault.Status(503, "SlowDown"));
    }

    @Test
    void aMultipartUploadThatFailsIsAborted() {
        server.fail(1, request -> "2".equals(request.parameter("partNumber")), new Fault.Status(403, "AccessDenied"));

        assertFails(false, "AccessDenied", () -> store.put("x", Content.of(new byte[17 << 20])));

        assertThat(server.openUploads).isEmpty();
    }

    @Test
    void onlyOurOwnAbandonedUploadsAreOfferedForAborting() {
        List.of("root/a/ours", "root/b/theirs", "root/c/ours", "rootless/ours")
                .forEach(key -> server.openUploads.put(key, "id"));

        List<UnfinishedWrite> found = all(store.unfinishedWrites(path -> path.endsWith("ours")));
        found.forEach(write -> write.discard().run());
        found.forEach(write -> write.discard().run());

        assertThat(found).extracting(UnfinishedWrite::path).containsExactly("a/ours", "c/ours");
        assertThat(server.openUploads).containsOnlyKeys("root/b/theirs", "rootless/ours");
    }
}
