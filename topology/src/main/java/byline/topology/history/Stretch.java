package byline.topology.history;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** The offsets {@code [start, end)} of one partition. */
public record Stretch(TopicPartition partition, long start, long end) {
    /** All that the partitions hold now and that is committed, in order of topic and partition. */
    public static List<Stretch> of(Admin admin, Collection<TopicPartition> partitions) {
        Map<TopicPartition, Long> starts = Offsets.starts(admin, partitions);
        Map<TopicPartition, Long> ends = Offsets.ends(admin, partitions, IsolationLevel.READ_COMMITTED);
        return partitions.stream()
                .sorted(Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition))
                .map(partition -> new Stretch(
                        partition,
                        Objects.requireNonNull(starts.get(partition)),
                        Objects.requireNonNull(ends.get(partition))))
                .toList();
    }

    /** The part that a group with these committed offsets has yet to read. */
    public Stretch unread(Map<TopicPartition, Long> committed) {
        return new Stretch(partition, Math.max(start, committed.getOrDefault(partition, 0L)), end);
    }

    /** How many offsets it spans. Transaction markers and aborted records count too. */
    public long length() {
        return Math.max(0, end - start);
    }
}
