package byline.topology.cluster;

import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Kafka cannot be reached, refuses a request or is not as Byline needs it. The message is one line for the user. */
public class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ClusterException(String message) {
        super(message);
    }

    public ClusterException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Explains a Kafka client's failure. {@code action} completes the words "cannot ...". */
    public static ClusterException translate(String action, Throwable failure) {
        Throwable cause =
                failure instanceof ExecutionException && failure.getCause() != null ? failure.getCause() : failure;
        return new ClusterException("cannot " + action + ": " + reason(cause), cause);
    }

    private static String reason(Throwable failure) {
        Throwable innermost = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String known = switch (cause) {
                case SslAuthenticationException _ ->
                    "the TLS handshake failed (" + text(cause.getCause() == null ? cause : cause.getCause())
                            + "); check security.protocol and the ssl.* settings";
                case AuthenticationException _ ->
                    "the login failed (" + text(cause) + "); check sasl.mechanism and sasl.jaas.config";
                case AuthorizationException _ ->
                    "access denied (" + text(cause) + "); docs/security.md lists the ACLs that Byline needs";
                case TimeoutException _ -> "no broker answered in time; check the address and security.protocol";
                default -> null;
            };
            if (known != null) {
                return known;
            }
            innermost = cause;
        }
        return text(innermost);
    }

    private static String text(Throwable failure) {
        return failure.getMessage() == null ? failure.getClass().getSimpleName() : failure.getMessage();
    }
}
