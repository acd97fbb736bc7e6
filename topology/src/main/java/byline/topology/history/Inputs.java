package byline.topology.history;

import byline.sinks.commit.RefusedException;
import byline.sinks.manifest.Lineage;
import byline.sinks.table.Sha256;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** The three input topics as they stand, none of them compacted. */
public record Inputs(List<Lineage.Topic> topics, List<TopicPartition> partitions) {
    /**
     * Asks the cluster.
     *
     * @throws RefusedException if a topic is compacted
     */
    public static Inputs describe(Admin admin, Topics names) {
        Map<String, TopicDescription> found = TopicSetup.existing(admin, names.inputs());
        List<Lineage.Topic> topics = new ArrayList<>();
        for (String name : names.inputs()) {
            TopicDescription topic = found.get(name);
            if (topic == null) {
                throw new MissingTopicException(name);
            }
            topics.add(new Lineage.Topic(name, topic.topicId().toString()));
        }
        refuseCompaction(admin, names.inputs());
        return new Inputs(topics, Offsets.partitions(found.values()));
    }

    /** Makes sure that these are still the topics of that name, and returns them as they stand now. */
    public Inputs verify(Admin admin, Topics names) {
        String wayOut = "Rebuild from the present topics under a new --application-id, into an empty --output";
        try {
            Inputs now = describe(admin, names);
            for (Lineage.Topic topic : topics) {
                if (!now.topics.contains(topic)) {
                    throw new RefusedException("the topic " + topic.name() + " was deleted and made again", wayOut);
                }
            }
            return now;
        } catch (MissingTopicException e) {
            throw new RefusedException("the topic " + e.topic + " was deleted", wayOut);
        }
    }

    /**
     * Returns null if the history is whole, and otherwise a digest of where it starts.
     *
     * @throws RefusedException if the start of the history is gone, unless that is accepted
     */
    public static @Nullable String trimmedStarts(List<Stretch> history, boolean accepted) {
        List<Stretch> trimmed =
                history.stream().filter(stretch -> stretch.start() > 0).toList();
        if (trimmed.isEmpty()) {
            return null;
        }
        if (!accepted) {
            throw new RefusedException(
                    "the start of the history is gone: " + trimmed.getFirst().partition() + " begins at offset "
                            + trimmed.getFirst().start(),
                    "Send the whole history to new topics, or give --accept-trimmed-topics and an empty --output to"
                            + " build from what is left");
        }
        String starts = trimmed.stream()
                .map(stretch -> stretch.partition() + "@" + stretch.start())
                .collect(Collectors.joining(" "));
        return Sha256.of(starts.getBytes(StandardCharsets.UTF_8));
    }

    /** The refusal for records that were removed before they were read. */
    public static RefusedException lostRecords(Object where) {
        return new RefusedException(
                "records that Byline has not read are gone from " + where,
                "Send the whole history to new topics and rebuild from those, or rebuild from what is left with"
                        + " --accept-trimmed-topics, a new --application-id and an empty --output");
    }

    private static void refuseCompaction(Admin admin, List<String> topics) {
        List<ConfigResource> resources = topics.stream()
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList();
        Cluster.await(admin.describeConfigs(resources).all(), "read the settings of the input topics")
                .forEach((topic, config) -> {
                    ConfigEntry policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG);
                    if (policy != null && String.valueOf(policy.value()).contains(TopicConfig.CLEANUP_POLICY_COMPACT)) {
                        throw new RefusedException(
                                "the topic " + topic.name() + " is compacted, which keeps only one event of each block",
                                "Set its cleanup.policy to delete; if it has already been compacted, send the whole"
                                        + " history to new topics");
                    }
                });
    }

    private static final class MissingTopicException extends ClusterException {
        private static final long serialVersionUID = 1;

        private final String topic;

        MissingTopicException(String topic) {
            super("there is no topic " + topic + "; check --topic-prefix, or send events with byline ingest");
            this.topic = topic;
        }
    }
}
