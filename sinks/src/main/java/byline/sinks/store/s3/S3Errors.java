package byline.sinks.store.s3;

import byline.sinks.store.cloud.RequestFailure;
import byline.sinks.store.cloud.RequestFailure.Kind;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Sorts the SDK's exceptions by what S3 documents for each status and code. */
final class S3Errors {
    private static final Set<Integer> SERVER_ERRORS = Set.of(500, 502, 503, 504);
    private static final Set<String> TRY_AGAIN =
            Set.of("ConditionalRequestConflict", "OperationAborted", "RequestTimeout", "SlowDown");
    private static final Set<String> GONE = Set.of("NoSuchKey", "NoSuchUpload");

    private S3Errors() {}

    static <T> T sorted(Supplier<T> request) {
        try {
            return request.get();
        } catch (AwsServiceException e) {
            throw answered(e);
        } catch (SdkException | UncheckedIOException e) {
            if (String.valueOf(e.getMessage()).startsWith("Unable to load credentials")) {
                String advice = "no AWS credentials: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE";
                throw new RequestFailure(Kind.REJECTED, advice, e);
            }
            throw RequestFailure.withoutStatus(e);
        }
    }

    private static RequestFailure answered(AwsServiceException e) {
        AwsErrorDetails details = Objects.requireNonNullElseGet(e.awsErrorDetails(), AwsErrorDetails.builder()::build);
        String code = Objects.requireNonNullElse(details.errorCode(), "");
        String reason = Objects.requireNonNullElse(details.errorMessage(), "the server gave no reason");
        return new RequestFailure(kind(e, code), reason + " (" + (e.statusCode() + " " + code).strip() + ")", e);
    }

    private static Kind kind(AwsServiceException e, String code) {
        int status = e.statusCode();
        if (status == 412 || GONE.contains(code)) {
            return Kind.STALE;
        }
        if (SERVER_ERRORS.contains(status) || code.equals("InternalError")) {
            return Kind.UNANSWERED;
        }
        return status == 429 || TRY_AGAIN.contains(code) ? Kind.BUSY : Kind.REJECTED;
    }
}
