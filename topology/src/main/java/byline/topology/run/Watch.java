package byline.topology.run;

import byline.sinks.commit.RefusedException;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import byline.topology.history.Inputs;
import byline.topology.history.Offsets;
import byline.topology.publish.Trouble;
import byline.topology.streams.BlockTopology;
import byline.topology.streams.Pace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * Follows the application from outside, in rounds: note where the inputs end, wait until they are read, then do the same
 * for the repartition topic. A finished round means that the application has caught up as of its start. It also keeps
 * checking that the inputs are still what they were.
 */
final class Watch implements Runnable {
    private static final long ONCE_POLL_MILLIS = 50;
    private static final long POLL_MILLIS = 1_000;
    private static final long SURVEY_MILLIS = 3_000;
    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final Admin admin;
    private final String applicationId;
    private final Topics topics;
    private final Pace pace;
    private final Trouble trouble;
    private final Consumer<Throwable> failure;
    private final CountDownLatch closed = new CountDownLatch(1);
    private Inputs inputs;
    private long nextSurvey;

    Watch(
            Cluster cluster,
            String applicationId,
            Topics topics,
            Inputs inputs,
            Pace pace,
            Trouble trouble,
            Consumer<Throwable> failure) {
        this.cluster = cluster;
        this.admin = cluster.impatientAdmin(SILENCE_LIMIT);
        this.applicationId = applicationId;
        this.topics = topics;
        this.inputs = inputs;
        this.pace = pace;
        this.trouble = trouble;
        this.failure = failure;
    }

    @Override
    public void run() {
        try {
            do {
                try {
                    round();
                } catch (ClusterException e) {
                    if (closed.getCount() > 0) {
                        trouble.report(e.getMessage());
                    }
                }
            } while (pause(POLL_MILLIS));
        } catch (RuntimeException | Error e) {
            if (closed.getCount() > 0) {
                failure.accept(e);
            }
        }
    }

    void stop() {
        closed.countDown();
        admin.close(Duration.ZERO);
    }

    private void round() {
        long start = System.currentTimeMillis();
        if (!awaitRead(Offsets.ends(admin, inputs.partitions(), IsolationLevel.READ_COMMITTED))) {
            return;
        }
        List<String> events = List.of(BlockTopology.eventsTopic(applicationId));
        List<TopicPartition> partitions =
                Offsets.partitions(TopicSetup.existing(admin, events).values());
        // The inputs' offsets can be visible before the markers of their transaction, so open transactions count.
        if (awaitRead(Offsets.ends(admin, partitions, IsolationLevel.READ_UNCOMMITTED))) {
            pace.reportCaughtUp(start);
        }
    }

    private boolean awaitRead(Map<TopicPartition, Long> ends) {
        Backlog backlog = new Backlog(cluster, ends);
        long start = System.currentTimeMillis();
        do {
            survey();
            Map<TopicPartition, Long> committed = Offsets.committed(admin, applicationId);
            trouble.clear();
            try {
                if (backlog.isRead(committed, System.currentTimeMillis())) {
                    return true;
                }
            } catch (RefusedException passedMeanwhile) {
                // The records were read and removed since the offsets were fetched. A true loss stops the consumer.
                return false;
            }
        } while (pause(pollMillis(System.currentTimeMillis() - start)));
        return false;
    }

    /** A single run asks often at first, and less as the wait grows, since asking takes processor time from the work. */
    private long pollMillis(long waited) {
        return pace.isOnce() ? Math.min(POLL_MILLIS, ONCE_POLL_MILLIS + waited / 50) : POLL_MILLIS;
    }

    private void survey() {
        long now = System.currentTimeMillis();
        if (now >= nextSurvey) {
            nextSurvey = now + SURVEY_MILLIS;
            inputs = inputs.verify(admin, topics);
            List<String> read = new ArrayList<>(topics.inputs());
            read.add(BlockTopology.eventsTopic(applicationId));
            Map<String, Long> lag = Backlog.lagByTopic(admin, applicationId, read);
            pace.reportLag(lag.values().stream().mapToLong(Long::longValue).sum(), now);
        }
    }

    private boolean pause(long millis) {
        try {
            return !closed.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
