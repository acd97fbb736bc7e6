package byline.topology.run;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;

import byline.sinks.commit.RefusedException;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import byline.topology.streams.BlockTopology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;

/** The topics that an application writes. Where it may not create them, someone makes them by hand. */
final class WrittenTopics {
    private WrittenTopics() {}

    /** Those that exist must keep what they are given, and the user must have the right to create the rest. */
    static void check(Admin admin, Topics topics, RunSettings run) {
        List<NewTopic> internal = new ArrayList<>(BlockTopology.internalTopics(run.applicationId(), run.tasks()));
        internal.add(TopicSetup.keptForEver(IdentityTopic.nameFor(run.applicationId()), 1));
        List<NewTopic> missing = new ArrayList<>(TopicSetup.outputs(topics));
        missing.addAll(internal);
        Set<String> present = TopicSetup.existing(
                        admin, missing.stream().map(NewTopic::name).toList())
                .keySet();
        missing.removeIf(topic -> present.contains(topic.name()));
        internal.removeAll(missing);
        checkCleanupPolicies(admin, internal);
        TopicSetup.checkMayCreate(admin, missing);
    }

    private static void checkCleanupPolicies(Admin admin, List<NewTopic> wanted) {
        Map<ConfigResource, String> needed = new HashMap<>();
        for (NewTopic topic : wanted) {
            needed.put(
                    new ConfigResource(ConfigResource.Type.TOPIC, topic.name()),
                    topic.configs().get(CLEANUP_POLICY_CONFIG));
        }
        Cluster.await(admin.describeConfigs(needed.keySet()).all(), "read the settings of the application's topics")
                .forEach((topic, config) -> {
                    ConfigEntry policy = config.get(CLEANUP_POLICY_CONFIG);
                    if (policy != null && !String.valueOf(policy.value()).equals(needed.get(topic))) {
                        throw new RefusedException(
                                "the topic " + topic.name() + " has cleanup.policy=" + policy.value()
                                        + ", which loses records that Byline needs",
                                "Set it to " + needed.get(topic)
                                        + "; if Kafka has already cleaned it, rebuild under a new --application-id");
                    }
                });
    }
}
