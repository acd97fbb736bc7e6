package byline.sinks.store.cloud;

import byline.sinks.store.StoreException;
import byline.sinks.store.cloud.RequestFailure.Kind;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends a request until it works, fails for good or has had its time. The SDKs' own retries are off. */
public final class Requests {
    private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

    private record Outage(long noticed, String reason) {}

    private final BucketLocation location;
    private final Patience patience;
    private volatile long lastAnswer = System.nanoTime();
    private volatile @Nullable Outage outage;

    Requests(BucketLocation location, Patience patience) {
        this.location = location;
        this.patience = patience;
    }

    public void run(String verb, String key, Runnable request) {
        call(verb, key, () -> {
            request.run();
            return true;
        });
    }

    public <T> T call(String verb, String key, Supplier<T> request) {
        long began = System.nanoTime();
        for (int attempt = 1; ; attempt++) {
            try {
                T answer = request.get();
                lastAnswer = System.nanoTime();
                outage = null;
                return answer;
            } catch (RequestFailure failure) {
                String message = cannot(verb, key, String.valueOf(failure.getMessage()));
                if (failure.kind() == Kind.REJECTED) {
                    throw StoreException.lasting(message, failure);
                }
                if (failure.kind() == Kind.STALE) {
                    throw StoreException.passing(message, failure);
                }
                if (attempt >= patience.attempts()
                        || System.nanoTime() - began > patience.toRetry().toNanos()) {
                    noteOutage(began, failure);
                    throw StoreException.passing(message + " (tried " + attempt + " times)", failure);
                }
                LOG.debug("{}; trying again", message);
                pause(attempt, message);
            }
        }
    }

    private void noteOutage(long began, RequestFailure failure) {
        if (lastAnswer - began < 0) {
            outage = new Outage(System.nanoTime(), String.valueOf(failure.getMessage()));
        }
    }

    /** Fails work that sat in a queue while the server was found to be away, so that the queue does not take hours. */
    void checkNoOutageSince(long queued, String verb, String key) {
        Outage known = outage;
        if (known != null && known.noticed() - queued > 0) {
            throw StoreException.passing(cannot(verb, key, known.reason()), null);
        }
    }

    private String cannot(String verb, String key, String reason) {
        return "cannot " + verb + " " + location.uriOfKey(key) + ": " + reason;
    }

    private void pause(int attempt, String message) {
        long longest = patience.firstPause().toNanos() << (attempt - 1);
        try {
            TimeUnit.NANOSECONDS.sleep(ThreadLocalRandom.current().nextLong(longest / 2, longest + 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw StoreException.passing(message + " (interrupted)", e);
        }
    }
}
