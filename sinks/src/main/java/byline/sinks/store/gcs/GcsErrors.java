package byline.sinks.store.gcs;

import byline.sinks.store.cloud.RequestFailure;
import byline.sinks.store.cloud.RequestFailure.Kind;
import com.google.auth.Retryable;
import com.google.cloud.storage.StorageException;
import java.io.IOException;

/** Sorts the client's exceptions by what Cloud Storage documents for each status. */
final class GcsErrors {
    interface Request<T> {
        T send() throws IOException;
    }

    private GcsErrors() {}

    static <T> T sorted(Request<T> request) {
        try {
            return request.send();
        } catch (StorageException | IOException e) {
            throw sorted(e);
        }
    }

    private static RequestFailure sorted(Exception failure) {
        if (RequestFailure.causes(failure).anyMatch(cause -> cause instanceof Retryable auth && !auth.isRetryable())) {
            return new RequestFailure(Kind.REJECTED, "Google refused the credentials", failure);
        }
        int status = status(failure);
        return status == 0
                ? RequestFailure.withoutStatus(failure)
                : new RequestFailure(kind(status), status + " " + failure.getMessage(), failure);
    }

    static int status(Throwable failure) {
        return RequestFailure.causes(failure)
                .mapToInt(cause -> cause instanceof StorageException storage ? storage.getCode() : 0)
                .filter(status -> status != 0)
                .findFirst()
                .orElse(0);
    }

    private static Kind kind(int status) {
        return switch (status) {
            case 412 -> Kind.STALE;
            // 410 is a resumable upload that the server has lost, and that must start again.
            case 410, 429 -> Kind.BUSY;
            default -> status == 408 || status >= 500 ? Kind.UNANSWERED : Kind.REJECTED;
        };
    }
}
