package byline.topology.run;

import byline.topology.cluster.Cluster;
import byline.topology.cluster.TopicSetup;
import byline.topology.history.HistoryReader;
import byline.topology.history.Offsets;
import byline.topology.history.Stretch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;

/** What an application has yet to read of some partitions, up to where they ended at one moment. */
public final class Backlog {
    /** How long an offset may stand still before the records past it are looked at. */
    private static final long STALL_MILLIS = 1_500;

    private record Mark(long committed, long since, boolean hasRecords) {}

    private final Cluster cluster;
    private final Map<TopicPartition, Long> ends;
    private final Map<TopicPartition, Mark> marks = new HashMap<>();

    Backlog(Cluster cluster, Map<TopicPartition, Long> ends) {
        this.cluster = cluster;
        this.ends = new HashMap<>(ends);
    }

    /** How many offsets of each of the topics the application has yet to read. Transaction markers count too. */
    public static Map<String, Long> lagByTopic(Admin admin, String applicationId, List<String> topics) {
        List<Stretch> held = Stretch.of(
                admin, Offsets.partitions(TopicSetup.existing(admin, topics).values()));
        Map<TopicPartition, Long> committed = Offsets.committed(admin, applicationId);
        Map<String, Long> lag = new HashMap<>();
        for (Stretch stretch : held) {
            lag.merge(stretch.partition().topic(), stretch.unread(committed).length(), Long::sum);
        }
        return lag;
    }

    /** Whether every record is read. A committed offset may never pass trailing markers and aborted records. */
    boolean isRead(Map<TopicPartition, Long> committed, long now) {
        ends.entrySet().removeIf(end -> committed.getOrDefault(end.getKey(), 0L) >= end.getValue());
        List<Stretch> stalled = new ArrayList<>();
        ends.forEach((partition, end) -> {
            long next = committed.getOrDefault(partition, 0L);
            Mark mark = marks.get(partition);
            if (mark == null || mark.committed != next) {
                marks.put(partition, new Mark(next, now, false));
            } else if (!mark.hasRecords && now - mark.since >= STALL_MILLIS) {
                stalled.add(new Stretch(partition, next, end));
            }
        });
        // One partition with records is enough to go on waiting, so the others need not be looked at yet.
        if (marks.keySet().stream().filter(ends::containsKey).map(marks::get).noneMatch(Mark::hasRecords)) {
            dropThoseWithoutRecords(stalled, now);
        }
        return ends.isEmpty();
    }

    private void dropThoseWithoutRecords(List<Stretch> stalled, long now) {
        if (stalled.isEmpty()) {
            return;
        }
        try (HistoryReader reader = new HistoryReader(cluster)) {
            for (Stretch stretch : stalled) {
                if (reader.first(stretch).isPresent()) {
                    marks.put(stretch.partition(), new Mark(stretch.start(), now, true));
                    return;
                }
                ends.remove(stretch.partition());
            }
        }
    }
}
