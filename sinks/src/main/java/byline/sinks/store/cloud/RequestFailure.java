package byline.sinks.store.cloud;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request failed, in terms that are the same for every service. */
public final class RequestFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public enum Kind {
        /** The request had no effect, and may work later. */
        BUSY,
        /** The request may have had its effect, or may still have it. */
        UNANSWERED,
        /** The object is not the version that the request named. */
        STALE,
        /** The request had no effect, and will have none until someone acts. */
        REJECTED
    }

    private final Kind kind;

    public RequestFailure(Kind kind, String reason, @Nullable Throwable cause) {
        super(reason.lines().findFirst().orElse("no reason given"), cause);
        this.kind = kind;
    }

    /** Sorts a failure that came with no HTTP status. */
    public static RequestFailure withoutStatus(Throwable failure) {
        String reason = causes(failure)
                .filter(IOException.class::isInstance)
                .reduce((outer, inner) -> inner)
                .orElse(failure)
                .toString();
        if (causes(failure).anyMatch(CertificateException.class::isInstance)) {
            return new RequestFailure(Kind.REJECTED, reason, failure);
        }
        boolean unsent = causes(failure)
                .anyMatch(cause -> cause instanceof ConnectException
                        || cause instanceof UnknownHostException
                        || cause instanceof NoRouteToHostException);
        return new RequestFailure(unsent ? Kind.BUSY : Kind.UNANSWERED, reason, failure);
    }

    public static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }

    public Kind kind() {
        return kind;
    }
}
