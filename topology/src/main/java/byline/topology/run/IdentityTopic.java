package byline.topology.run;

import byline.sinks.commit.RefusedException;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.ManifestException;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.TopicSetup;
import byline.topology.history.HistoryReader;
import byline.topology.history.Stretch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Remembers what an application's state is built from, in the first record of a topic of its own. It is read before any
 * input is: with other options, the check alone would turn good records into dead letters.
 */
public record IdentityTopic(Cluster cluster, Admin admin, String name) {
    static String nameFor(String applicationId) {
        return applicationId + "-byline-identity";
    }

    /** What an application's state is built from, unless it has never run. */
    public static Optional<BundleIdentity> of(Cluster cluster, String applicationId) {
        String name = nameFor(applicationId);
        try (Admin admin = cluster.admin()) {
            return TopicSetup.existing(admin, List.of(name)).isEmpty()
                    ? Optional.empty()
                    : new IdentityTopic(cluster, admin, name).read();
        }
    }

    Optional<BundleIdentity> read() {
        try (HistoryReader reader = new HistoryReader(cluster)) {
            var first = reader.first(
                    Stretch.of(admin, List.of(new TopicPartition(name, 0))).getFirst());
            return first.isEmpty()
                    ? Optional.empty()
                    : Optional.of(BundleIdentity.read(first.get().value()));
        } catch (ManifestException e) {
            throw new RefusedException("the topic " + name + " " + e.getMessage(), "Use another --application-id");
        }
    }

    /** Of instances that start together, the first to write decides. Returns what it wrote. */
    BundleIdentity propose(BundleIdentity identity) {
        TopicSetup.ensureKeptForEver(admin, name);
        Map<String, Object> settings = cluster.producerProperties();
        settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        settings.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, false);
        settings.put(ProducerConfig.ACKS_CONFIG, "all");
        settings.put(ProducerConfig.LINGER_MS_CONFIG, 0);
        settings.put(ProducerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        settings.put(ProducerConfig.METRIC_REPORTER_CLASSES_CONFIG, "");
        try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            var sent = producer.send(new ProducerRecord<>(name, 0, null, identity.write()));
            return Cluster.await(sent, "write to the topic " + name).offset() == 0 ? identity : read().orElseThrow();
        }
    }
}
