package byline.sinks.store.gcs;

import static byline.sinks.store.ObjectStoreContract.all;
import static byline.sinks.store.ObjectStoreContract.bytes;
import static byline.sinks.store.ObjectStoreContract.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.UnfinishedWrite;
import byline.sinks.store.cloud.BucketFaults;
import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.FakeServer.Fault;
import byline.sinks.store.cloud.Patience;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GcsFaultsTest extends BucketFaults<FakeGcs> {
    @Override
    protected FakeGcs startServer() {
        return new FakeGcs();
    }

    @Override
    protected ObjectStore openStore(String bucketAndFolder, Patience patience) {
        return GcsBucket.store(BucketLocation.parse("gs", bucketAndFolder), server.environment(), patience);
    }

    @Override
    protected List<Fault> passingFaults() {
        return Stream.of(408, 429, 500, 502, 503, 504)
                .<Fault>map(status -> new Fault.Status(status, "tryAgain"))
                .toList();
    }

    @Test
    void aLargeObjectSurvivesAFailedChunk() {
        byte[] content = randomBytes(9 << 20);
        server.fail(1, request -> request.parameter("upload_id") != null, new Fault.Status(503, "backendError"));

        store.put("x", Content.of(content));

        assertThat(server.faultsLeft()).isZero();
        assertThat(Arrays.mismatch(bytes(store, "x"), content)).isEqualTo(-1);
    }

    @Test
    void aProbeThatWasLeftBehindIsAnUnfinishedWrite() {
        server.fail(1, request -> request.method().equals("DELETE"), new Fault.Status(403, "forbidden"));
        assertFails(false, "cannot delete", store::checkWritable);
        assertThat(server.objects).hasSize(1);
        assertThat(all(store.list(""))).isEmpty();

        all(store.unfinishedWrites(path -> false)).stream()
                .map(UnfinishedWrite::discard)
                .forEach(Runnable::run);

        assertThat(server.objects).isEmpty();
    }
}
