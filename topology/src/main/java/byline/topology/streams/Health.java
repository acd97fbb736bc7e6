package byline.topology.streams;

import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.publish.Trouble;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** How one instance is doing. The tasks report to it, and any thread may read it. */
public final class Health {
    /** A task's latest report. {@code oldestChange} is {@link Long#MAX_VALUE} if nothing waits. */
    record TaskReport(long dirtyBlocks, long oldestChange, Totals totals) {}

    private final Activity activity = new Activity();
    private final Map<Work, Trouble> troubles = new EnumMap<>(Work.class);
    private final Map<Integer, TaskReport> tasks = new ConcurrentHashMap<>();

    public Health() {
        for (Work work : Work.values()) {
            troubles.put(work, new Trouble(work.wording));
        }
    }

    public Activity activity() {
        return activity;
    }

    public Trouble trouble(Work work) {
        return Objects.requireNonNull(troubles.get(work));
    }

    /** Why each kind of work is held up, if it is. */
    public Map<Work, String> heldUp() {
        Map<Work, String> causes = new EnumMap<>(Work.class);
        troubles.forEach((work, trouble) -> trouble.current().ifPresent(cause -> causes.put(work, cause)));
        return causes;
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

    void report(int task, TaskReport report) {
        tasks.put(task, report);
    }

    /** The trouble may have been that task's alone. One that still has it says so again at its next attempt. */
    void forget(int task) {
        tasks.remove(task);
        trouble(Work.PUBLISHING).clear();
        trouble(Work.CLEANING).clear();
    }
}
