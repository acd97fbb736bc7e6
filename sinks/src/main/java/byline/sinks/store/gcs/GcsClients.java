package byline.sinks.store.gcs;

import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.Patience;
import byline.sinks.store.cloud.RequestFailure;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.NoCredentials;
import com.google.cloud.ServiceOptions;
import com.google.cloud.http.HttpTransportOptions;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import java.io.IOException;
import java.util.Map;

/** Builds Google's client with application default credentials, or with none for an emulator. */
final class GcsClients {
    private static final String EMULATOR = "STORAGE_EMULATOR_HOST";

    private GcsClients() {}

    static Storage build(Map<String, String> environment, Patience patience) {
        int silence = (int) patience.silence().toMillis();
        StorageOptions.Builder options = StorageOptions.http()
                // No request here names a project, but without one the client would go looking for it.
                .setProjectId("byline")
                .setRetrySettings(ServiceOptions.getNoRetrySettings())
                .setTransportOptions(HttpTransportOptions.newBuilder()
                        .setConnectTimeout(silence)
                        .setReadTimeout(silence)
                        .build());
        String emulator = environment.getOrDefault(EMULATOR, "").strip();
        if (emulator.isEmpty()) {
            options.setCredentials(defaultCredentials());
        } else {
            String address = emulator.contains("://") ? emulator : "http://" + emulator;
            options.setHost(BucketLocation.endpoint(EMULATOR, address).toString())
                    .setCredentials(NoCredentials.getInstance());
        }
        return options.build().getService();
    }

    private static GoogleCredentials defaultCredentials() {
        try {
            return GoogleCredentials.getApplicationDefault();
        } catch (IOException e) {
            throw new RequestFailure(
                    RequestFailure.Kind.REJECTED,
                    "no usable Google credentials: point GOOGLE_APPLICATION_CREDENTIALS at a key file,"
                            + " or run 'gcloud auth application-default login'",
                    e);
        }
    }
}
