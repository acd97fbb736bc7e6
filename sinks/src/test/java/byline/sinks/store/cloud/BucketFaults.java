package byline.sinks.store.cloud;

import static byline.sinks.store.ObjectStoreContract.all;
import static byline.sinks.store.ObjectStoreContract.bytes;
import static byline.sinks.store.ObjectStoreContract.randomBytes;
import static byline.sinks.store.ObjectStoreContract.read;
import static byline.sinks.store.ObjectStoreContract.tag;
import static byline.sinks.store.ObjectStoreContract.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload;
import byline.sinks.store.Upload.Swap;
import byline.sinks.store.cloud.FakeServer.Fault;
import byline.sinks.store.cloud.FakeServer.Request;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How a store behaves, through its service's real client, when the server misbehaves. */
public abstract class BucketFaults<S extends FakeServer> {
    protected static final int ATTEMPTS = 4;
    protected static final Patience QUICK = new Patience(ATTEMPTS, Duration.ofMillis(1), Duration.ofSeconds(20));

    protected S server;
    protected ObjectStore store;
    private Upload upload;

    protected abstract S startServer();

    protected abstract ObjectStore openStore(String bucketAndFolder, Patience patience);

    /** The answers that the service documents as worth another try. */
    protected abstract List<Fault> passingFaults();

    @BeforeEach
    void start() {
        server = startServer();
        store = openStore("bucket/root", QUICK);
    }

    @AfterEach
    void stop() {
        store.close();
        server.close();
    }

    protected Swap commit() {
        upload = store.upload();
        upload.create("a/1/x", text("table"));
        return InFlight.await(upload.commit("a/manifest.json", null, text("m")));
    }

    protected static void assertFails(boolean passing, String words, ThrowingCallable call) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .hasMessageNotContaining("\n")
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.isPassing()).isEqualTo(passing));
    }

    @Test
    void documentedErrorsAreRetried() {
        for (Fault fault : passingFaults()) {
            server.objects.clear();
            server.fail(2, Request::writesManifest, fault);
            server.fail(2, request -> request.writes("x"), fault);
            server.fail(2, Request::downloads, fault);

            assertThat(commit()).as("after %s", fault).isEqualTo(Swap.DONE);
            assertThat(read(store, "a/1/x")).isEqualTo("table");
            assertThat(server.faultsLeft()).isZero();
        }
    }

    @Test
    void aRefusalIsNotRetriedAndNamesTheObject() {
        server.fail(2, Request::writesManifest, new Fault.Status(403, "AccessDenied"));

        assertFails(false, "://bucket/root/a/manifest.json: ", this::commit);

        assertThat(server.faultsLeft()).isOne();
        assertThat(server.objects).isEmpty();
    }

    @Test
    void aRefusedRetryOfAWriteThatLandedDeletesNothing() {
        server.fail(1, Request::writesManifest, new Fault.LostReply());

        assertThat(commit()).isEqualTo(Swap.REFUSED);
        upload.abandon();
        store.close();

        assertThat(server.objects).containsOnlyKeys("root/a/1/x", "root/a/manifest.json");
    }

    @Test
    void aSwapThatIsNeverAnsweredIsUnknownAndDeletesNothing() {
        server.fail(ATTEMPTS, Request::writesManifest, new Fault.Status(503, "ServiceUnavailable"));

        assertThat(commit()).isEqualTo(Swap.UNKNOWN);
        upload.abandon();
        store.close();

        assertThat(server.objects).containsOnlyKeys("root/a/1/x");
    }

    @Test
    void aRefusalAfterALostReplyIsUnknown() {
        server.fail(1, Request::writesManifest, new Fault.LostReply());
        server.fail(1, Request::writesManifest, new Fault.Status(403, "AccessDenied"));

        assertThat(commit()).isEqualTo(Swap.UNKNOWN);
        assertThat(server.objects).hasSize(2);
    }

    @Test
    void aSwapThatIsAlwaysThrottledCertainlyFailed() {
        server.fail(ATTEMPTS, Request::writesManifest, new Fault.Status(429, "TooManyRequests"));

        assertFails(true, "429", this::commit);
        assertThat(commit()).isEqualTo(Swap.DONE);
    }

    @Test
    void noManifestIsWrittenWhenAnObjectFails() {
        server.fail(ATTEMPTS, request -> request.writes("x"), new Fault.Status(503, "ServiceUnavailable"));

        assertFails(true, "a/1/x", this::commit);
        assertThat(server.objects).isEmpty();
        assertThat(commit()).isEqualTo(Swap.DONE);
    }

    @Test
    void contentDamagedOnItsWayIsNotStored() {
        server.fail(1, request -> request.writes("x"), new Fault.Damage("table"));

        assertFails(false, "400", this::commit);
        assertThat(server.objects).isEmpty();
    }

    @Test
    void replacingADeletedObjectIsRefused() {
        commit();
        String tag = tag(store, "a/manifest.json");
        server.objects.clear();

        assertThat(store.upload().commit("a/manifest.json", tag, text("n")).join())
                .isEqualTo(Swap.REFUSED);
    }

    @Test
    void aDownloadThatBreaksOffCarriesOn() {
        byte[] content = randomBytes(300_000);
        store.put("x", Content.of(content));
        server.fail(3, Request::downloads, new Fault.CutReply());

        assertThat(Arrays.mismatch(bytes(store, "x"), content)).isEqualTo(-1);
        assertThat(server.faultsLeft()).isZero();
    }

    @Test
    void aDownloadNeverMixesTwoVersions() {
        store.put("x", Content.of(randomBytes(60_000)));
        server.fail(1, Request::downloads, new Fault.CutReply());

        try (StoredObject object = store.open("x").orElseThrow()) {
            store.put("x", Content.of(randomBytes(60_001)));
            assertFails(true, "cannot read", () -> object.content().readAllBytes());
        }
    }

    @Test
    void anErrorIsNeverTakenForAMissingObject() {
        server.fail(1, request -> true, new Fault.Status(403, "AccessDenied"));
        server.fail(ATTEMPTS, request -> true, new Fault.Status(500, "InternalError"));

        assertFails(false, "403", () -> store.open("x"));
        assertFails(true, "500", () -> store.open("x"));
    }

    @Test
    void aSilentServerTimesOut() {
        server.fail(100, request -> true, new Fault.Silence());

        try (ObjectStore hasty = openStore("bucket/root", new Patience(1, Duration.ZERO, Duration.ofMillis(200)))) {
            assertFails(true, "cannot read", () -> hasty.open("x"));
            assertThat(hasty.upload().commit("m", null, text("m")).join()).isEqualTo(Swap.UNKNOWN);
        }
    }

    @Test
    void aServerThatIsDownIsAPassingFailure() {
        server.close();

        assertFails(true, "Connection refused", store::checkWritable);
    }

    @Test
    void aMissingBucketIsALastingFailure() {
        try (ObjectStore missing = openStore("missing/root", QUICK)) {
            assertFails(false, "404", missing::checkWritable);
            assertFails(false, "404", () -> all(missing.folders()));
        }
    }

    @Test
    void aServerThatIgnoresEitherConditionIsRefused() {
        server.enforcesReplace = false;
        assertFails(false, "stale tag", store::checkWritable);

        server.enforcesCreate = false;
        assertFails(false, "let a create overwrite", store::checkWritable);
        assertThat(server.objects).isEmpty();
    }

    @Test
    void theCheckPassesDespiteLostReplies() {
        server.fail(1, request -> request.writes(""), new Fault.LostReply());

        store.checkWritable();

        assertThat(server.faultsLeft()).isZero();
        assertThat(server.objects).isEmpty();
    }
}
