package byline.topology.streams;

import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.publish.Trouble;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How one instance is doing. The tasks report to it, and any thread may read it. */
public final class Health {
    /** A task's latest report. {@code oldestChange} is {@link Long#MAX_VALUE} if nothing waits. */
    record TaskReport(long dirtyBlocks, long oldestChange, Totals totals) {}

    private final Activity activity = new Activity();
    private final Trouble publishing = new Trouble("publishing");
    private final Trouble processing = new Trouble("processing");
    private final Trouble cleaning = new Trouble("clean-up");
    private final Trouble reading = new Trouble("reading from Kafka");
    private final Map<Integer, TaskReport> tasks = new ConcurrentHashMap<>();

    public Activity activity() {
        return activity;
    }

    /** Trouble that ends a stream thread, such as a registry that is away. */
    public Trouble processing() {
        return processing;
    }

    /** Trouble with the brokers. */
    public Trouble reading() {
        return reading;
    }

    /** How many block tasks run here. */
    public int tasks() {
        return tasks.size();
    }

    public long dirtyBlocks() {
        return tasks.values().stream().mapToLong(TaskReport::dirtyBlocks).sum();
    }

    /** How long the oldest change that is applied and not yet published has waited. */
    public Duration oldestUnpublished(long now) {
        long oldest = tasks.values().stream()
                .mapToLong(TaskReport::oldestChange)
                .min()
                .orElse(now);
        return Duration.ofMillis(now - Math.min(now, oldest));
    }

    /** What the datasets of this instance's tasks hold. */
    public Totals totals() {
        return tasks.values().stream().map(TaskReport::totals).reduce(Totals.NONE, Totals::plus);
    }

    /** Trouble with writing to the store. */
    public Trouble publishing() {
        return publishing;
    }

    /** Trouble with removing retired files, which holds up nothing else. */
    public Trouble cleaning() {
        return cleaning;
    }

    void report(int task, TaskReport report) {
        tasks.put(task, report);
    }

    /** The trouble may have been that task's alone. One that still has it says so again at its next attempt. */
    void forget(int task) {
        tasks.remove(task);
        publishing.clear();
        cleaning.clear();
    }
}
