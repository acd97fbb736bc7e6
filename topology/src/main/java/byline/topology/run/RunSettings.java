package byline.topology.run;

import java.nio.file.Path;
import java.time.Duration;

/**
 * How the Streams application runs.
 *
 * @param tasks how many shares the blocks are split into, fixed for the application's life
 * @param once whether to publish what the topics hold at the start, and finish
 */
public record RunSettings(String applicationId, Path stateDir, int tasks, Duration window, boolean once) {
    public static final int DEFAULT_TASKS = 12;
    public static final Duration DEFAULT_WINDOW = Duration.ofSeconds(30);

    public static RunSettings of(String applicationId, Path stateDir) {
        return new RunSettings(applicationId, stateDir, DEFAULT_TASKS, DEFAULT_WINDOW, false);
    }

    public RunSettings withWindow(Duration other) {
        return new RunSettings(applicationId, stateDir, tasks, other, once);
    }
}
