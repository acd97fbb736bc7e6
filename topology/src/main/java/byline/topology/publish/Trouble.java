package byline.topology.publish;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the user that something is away, without a line for each attempt, and that it is back. */
public final class Trouble {
    private static final Logger LOG = LoggerFactory.getLogger(Trouble.class);
    private static final long REPEAT_NANOS = Duration.ofSeconds(30).toNanos();

    private final String activity;
    private volatile @Nullable String current;
    private volatile boolean told;
    private long toldAt = System.nanoTime() - REPEAT_NANOS;

    /** The activity is named as in "publishing". */
    public Trouble(String activity) {
        this.activity = activity;
    }

    public synchronized void report(@Nullable String cause) {
        current = activity + " is held up: " + cause;
        if (System.nanoTime() - toldAt >= REPEAT_NANOS) {
            toldAt = System.nanoTime();
            told = true;
            LOG.warn("{} (trying again; nothing is lost)", current);
        }
    }

    public void clear() {
        if (current != null) {
            current = null;
            if (told) {
                told = false;
                LOG.info("{} goes on", activity);
            }
        }
    }

    public Optional<String> current() {
        return Optional.ofNullable(current);
    }
}
