package byline.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;

import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** Here rather than beside {@link TopicSetup}, because it needs the broker. */
class TopicSetupTest {
    @Test
    void missingTopicsAreMadeAndOthersLeftAlone() throws Exception {
        SharedDev dev = SharedDev.withNewPrefix();
        Topics topics = dev.topics();
        try (Admin admin = dev.cluster().admin()) {
            admin.createTopics(List.of(new NewTopic(topics.papers(), 2, (short) 1)))
                    .all()
                    .get();
            TopicSetup.ensureInputs(admin, topics);
            TopicSetup.ensureOutputs(admin, topics);

            var described =
                    admin.describeTopics(topics.inputs()).allTopicNames().get();
            assertThat(described.get(topics.papers()).partitions()).hasSize(2);
            assertThat(described.get(topics.signatures()).partitions()).hasSize(12);
            assertThat(ownSetting(admin, topics.seedChanges(), "retention.ms")).isEqualTo("-1");
            assertThat(ownSetting(admin, topics.published(), "cleanup.policy")).isEqualTo("compact");
            assertThat(ownSetting(admin, topics.deadLetters(), "retention.ms")).isEqualTo("2592000000");
        }
    }

    private static String ownSetting(Admin admin, String topic, String name) throws Exception {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        var entry = admin.describeConfigs(List.of(resource))
                .all()
                .get()
                .get(resource)
                .get(name);
        assertThat(entry.source()).hasToString("DYNAMIC_TOPIC_CONFIG");
        return entry.value();
    }
}
