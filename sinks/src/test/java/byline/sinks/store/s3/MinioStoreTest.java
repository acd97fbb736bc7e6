package byline.sinks.store.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStoreContract;
import byline.sinks.store.ObjectStores;
import byline.sinks.store.StoreException;
import byline.sinks.store.UnfinishedWrite;
import byline.sinks.store.Upload;
import byline.sinks.store.cloud.Patience;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;

/** The contract against a real server. It needs {@code minio} on the PATH. */
@Tag("outside")
class MinioStoreTest extends ObjectStoreContract {
    private static final String USER = "test-user";
    private static final String PASSWORD = "test-password";

    private static Process minio;
    private static String endpoint;
    private static S3Client client;

    private final String root = "some root%20/" + UUID.randomUUID();

    @BeforeAll
    static void startMinio(@TempDir Path folder) throws IOException {
        String address;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            address = "127.0.0.1:" + free.getLocalPort();
        }
        ProcessBuilder start = new ProcessBuilder(
                        "minio", "server", "--address", address, "--certs-dir", "certs", "data")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        List.of("MINIO_UPDATE", "MINIO_BROWSER", "MINIO_CALLHOME_ENABLE")
                .forEach(name -> start.environment().put(name, "off"));
        start.environment().putAll(Map.of("MINIO_ROOT_USER", USER, "MINIO_ROOT_PASSWORD", PASSWORD));
        minio = start.start();
        endpoint = "http://" + address;
        client = S3Clients.build(FakeS3.environment(endpoint, USER, PASSWORD), Patience.USUAL);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> client.createBucket(create -> create.bucket("bucket")) != null);
    }

    @AfterAll
    static void stopMinio() throws InterruptedException {
        if (minio != null) {
            minio.destroyForcibly().waitFor();
            client.close();
        }
    }

    @Override
    protected ObjectStore openStore() {
        return ObjectStores.open("s3://aws_default@bucket/" + root, FakeS3.environment(endpoint, USER, PASSWORD));
    }

    @Test
    void aListingGoesOnPastItsFirstThousand() {
        Upload upload = store.upload();
        for (int i = 0; i < 1010; i++) {
            upload.create(i + "/x", text("x"));
        }
        upload.commit("m", null, text("m")).join();

        assertThat(all(store.list(""))).hasSize(1011).doesNotHaveDuplicates();
        assertThat(all(store.folders())).hasSize(1010).doesNotHaveDuplicates();
    }

    @Test
    void anAbandonedMultipartUploadIsFoundAndAborted() {
        client.createMultipartUpload(create -> create.bucket("bucket").key(root + "/a/1/x"));

        List<UnfinishedWrite> found = all(store.unfinishedWrites(path -> true));
        assertThat(found).extracting(UnfinishedWrite::path).containsExactly("a/1/x");
        found.get(0).discard().run();

        assertThat(all(store.unfinishedWrites(path -> true))).isEmpty();
    }

    @Test
    void aWrongKeyIsALastingFailureThatDoesNotShowIt() {
        try (ObjectStore wrong = ObjectStores.open("s3://bucket", FakeS3.environment(endpoint, USER, "wrong-secret"))) {
            assertThatThrownBy(wrong::checkWritable)
                    .hasMessageContaining("SignatureDoesNotMatch")
                    .hasMessageNotContaining("wrong-secret")
                    .isInstanceOfSatisfying(
                            StoreException.class, e -> assertThat(e.isPassing()).isFalse());
        }
    }
}
