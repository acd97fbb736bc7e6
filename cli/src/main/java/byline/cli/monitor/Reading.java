package byline.cli.monitor;

import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.run.Pipeline;
import byline.topology.streams.Health;
import byline.topology.streams.Work;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * The instance at one moment.
 *
 * @param troubles why each kind of work is held up, if it is
 * @param readAsOf the time up to which the application has applied all input; until it has, the instance's start
 */
record Reading(
        long at,
        Phase phase,
        Map<Work, String> troubles,
        long lag,
        long readAsOf,
        int tasks,
        long dirtyBlocks,
        Duration oldestUnpublished,
        Totals totals,
        Activity activity) {
    enum Phase {
        STARTING("starting: checking the topics and the output"),
        REBALANCING("taking on tasks and restoring their state"),
        RUNNING("running"),
        STOPPING("stopping"),
        FAILED("failed; the log says why");

        final String explanation;

        Phase(String explanation) {
            this.explanation = explanation;
        }
    }

    static Reading beforeStart(long now, long startedAt) {
        return new Reading(
                now, Phase.STARTING, Map.of(), 0, startedAt, 0, 0, Duration.ZERO, Totals.NONE, new Activity());
    }

    static Reading of(Pipeline pipeline, long now, long startedAt) {
        Health health = pipeline.health();
        return new Reading(
                now,
                phase(pipeline),
                health.heldUp(),
                pipeline.lag(),
                Math.max(startedAt, pipeline.caughtUpAsOf()),
                health.tasks(),
                health.dirtyBlocks(),
                health.oldestUnpublished(now),
                health.totals(),
                health.activity());
    }

    /** No unread input has waited longer than this, unless it came before the instance's start. */
    Duration behind() {
        return Duration.ofMillis(Math.max(0, at - readAsOf));
    }

    /** Trouble outside the process does not count, since a restart would not mend it. */
    boolean isLive() {
        return phase != Phase.FAILED;
    }

    boolean isReady() {
        return obstacles().isEmpty();
    }

    /** Why changes cannot get through to the bundle now. */
    List<String> obstacles() {
        if (phase != Phase.RUNNING) {
            return List.of(phase.explanation);
        }
        return troubles.entrySet().stream()
                .filter(trouble -> trouble.getKey() != Work.CLEANING)
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Phase phase(Pipeline pipeline) {
        if (pipeline.hasFailed()) {
            return Phase.FAILED;
        } else if (pipeline.hasEnded()) {
            return Phase.STOPPING;
        }
        return pipeline.isRunning() ? Phase.RUNNING : Phase.REBALANCING;
    }
}
