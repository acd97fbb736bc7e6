package byline.sinks.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ObjectStoresTest {
    @ParameterizedTest
    @CsvSource({
        "/data/a b%20+c/, file:///data/a%20b%2520+c",
        "file:///data/a%20b+c, file:///data/a%20b+c",
        "file:///data/a b, file:///data/a%20b",
        "file:/data/x/../y, file:///data/y",
        "FILE://localhost/data, file:///data",
        "s3://bucket, s3://bucket",
        "s3://bucket/, s3://bucket",
        "s3://aws_default@bucket/k=a%20b/, s3://aws_default@bucket/k=a%20b",
        "GS://my_bucket/a b?c#d, gs://my_bucket/a b?c#d"
    })
    void aLocationIsShownAsAnotherProgramWouldOpenIt(String given, String shown) {
        try (ObjectStore store = ObjectStores.open(given, Map.of())) {
            assertThat(store.uri("")).isEqualTo(shown);
            assertThat(store.uri("a/manifest.json")).isEqualTo(shown + "/a/manifest.json");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "s3://",
                "s3:/bucket",
                "s3://id:secret@bucket/x",
                "s3://id:secret/more@bucket/x",
                "gs://bucket/../x",
                "https://id:secret@host/x",
                "file://relative/x",
                "file:///100%"
            })
    void anUnusableLocationIsRefusedWithoutShowingASecret(String given) {
        assertThatThrownBy(() -> ObjectStores.open(given, Map.of()))
                .isInstanceOf(StoreException.class)
                .hasMessageNotContaining("secret");
    }

    @Test
    void anEndpointWithoutASchemeIsRefusedByName() {
        try (ObjectStore store = ObjectStores.open("s3://bucket", Map.of("AWS_ENDPOINT_URL", "127.0.0.1:1"))) {
            assertThatThrownBy(() -> store.open("x")).hasMessageContaining("AWS_ENDPOINT_URL must be");
        }
    }

    @Test
    void openingAndReadingCreateNothing(@TempDir Path folder) {
        try (ObjectStore store = ObjectStores.open(folder.resolve("new").toString())) {
            assertThat(store.open("x")).isEmpty();
            assertThat(ObjectStoreContract.all(store.folders())).isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }
}
