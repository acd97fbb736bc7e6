package byline.topology.history;

import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Asks the brokers where partitions start and end, and how far a group has read. */
public final class Offsets {
    private Offsets() {}

    public static List<TopicPartition> partitions(Collection<TopicDescription> topics) {
        return topics.stream()
                .flatMap(topic ->
                        topic.partitions().stream().map(info -> new TopicPartition(topic.name(), info.partition())))
                .toList();
    }

    public static Map<TopicPartition, Long> starts(Admin admin, Collection<TopicPartition> partitions) {
        return list(admin, partitions, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
    }

    /** With {@code READ_COMMITTED}, a partition ends where its first open transaction starts. */
    public static Map<TopicPartition, Long> ends(
            Admin admin, Collection<TopicPartition> partitions, IsolationLevel isolation) {
        return list(admin, partitions, OffsetSpec.latest(), isolation);
    }

    /** The first offset whose timestamp is this time or later, which must be after 1970, or -1 where there is none. */
    public static Map<TopicPartition, Long> firstSince(
            Admin admin, Collection<TopicPartition> partitions, Instant time) {
        return list(admin, partitions, OffsetSpec.forTimestamp(time.toEpochMilli()), IsolationLevel.READ_COMMITTED);
    }

    public static Map<TopicPartition, Long> committed(Admin admin, String group) {
        Map<TopicPartition, Long> committed = new HashMap<>();
        try {
            Cluster.await(
                            admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata(),
                            "read the offsets of the group " + group)
                    .forEach((partition, offset) -> {
                        if (offset != null) {
                            committed.put(partition, offset.offset());
                        }
                    });
        } catch (ClusterException e) {
            if (!(e.getCause() instanceof GroupIdNotFoundException)) {
                throw e;
            }
        }
        return committed;
    }

    private static Map<TopicPartition, Long> list(
            Admin admin, Collection<TopicPartition> partitions, OffsetSpec spec, IsolationLevel isolation) {
        var request = partitions.stream().collect(Collectors.toMap(Function.identity(), partition -> spec));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        Cluster.await(
                        admin.listOffsets(request, new ListOffsetsOptions(isolation))
                                .all(),
                        "read the topics' offsets")
                .forEach((partition, info) -> offsets.put(partition, info.offset()));
        return offsets;
    }
}
