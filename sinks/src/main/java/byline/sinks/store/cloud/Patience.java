package byline.sinks.store.cloud;

import java.time.Duration;

/**
 * How long a store waits before it calls a server away.
 *
 * @param firstPause doubles after each attempt
 * @param silence the longest wait for a connection, or for the next byte of an answer
 */
public record Patience(int attempts, Duration firstPause, Duration silence) {
    public static final Patience USUAL = new Patience(8, Duration.ofMillis(100), Duration.ofSeconds(20));

    private static final long SLOWEST_BYTES_A_SECOND = 64 << 10;

    /** A socket has no time-out for writing, so a request gets a limit in proportion to its size. */
    public Duration toSend(long bytes) {
        return silence.multipliedBy(2).plusSeconds(bytes / SLOWEST_BYTES_A_SECOND);
    }

    /** No attempt starts later than this after the first. */
    Duration toRetry() {
        return silence.multipliedBy(3);
    }
}
