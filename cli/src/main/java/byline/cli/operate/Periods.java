package byline.cli.operate;

import byline.cli.console.UsageException;
import byline.topology.explain.Period;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Checks {@code --since} against {@code --until}. */
final class Periods {
    private Periods() {}

    static Period of(@Nullable Instant since, @Nullable Instant until) {
        if (since != null && until != null && !since.isBefore(until)) {
            throw new UsageException("--since (" + since + ") must be before --until (" + until + ")");
        }
        return new Period(since, until);
    }
}
