package byline.topology.run;

import static org.apache.kafka.streams.StreamsConfig.consumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.producerPrefix;

import byline.topology.cluster.ClusterException;
import byline.topology.publish.Threads;
import byline.topology.state.RocksTuning;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** The Streams properties that Byline's guarantees need, and the defaults that it prefers to Kafka's. */
final class StreamsSettings {
    private final Map<String, Object> properties;

    private StreamsSettings(Map<String, Object> properties) {
        this.properties = properties;
    }

    static Map<String, Object> complete(Map<String, Object> given, RunSettings run, Path stateDir) {
        StreamsSettings settings = new StreamsSettings(given);
        given.put(StreamsConfig.STATE_DIR_CONFIG, stateDir.toString());
        settings.require(StreamsConfig.APPLICATION_ID_CONFIG, run.applicationId());
        // With less, a zombie could write stale values into the changelog.
        settings.require(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        // The other protocol builds its consumer itself, and so cannot start a new partition at offset 0.
        settings.require(StreamsConfig.GROUP_PROTOCOL_CONFIG, "classic");
        settings.preferForStreams(run);
        settings.preferForClients();
        return given;
    }

    private void preferForStreams(RunSettings run) {
        prefer("enable.transactional.statestores", true);
        prefer(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, RocksTuning.class);
        prefer(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Math.min(Threads.CORES, run.tasks()));
        // An event reaches its block's task only after a commit, so this adds to every change's delay.
        prefer(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, run.once() ? 500 : 200);
        prefer(StreamsConfig.POLL_MS_CONFIG, 25);
        prefer(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        prefer(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 32 << 20);
        prefer(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
        prefer(StreamsConfig.METADATA_MAX_AGE_CONFIG, 10_000);
        prefer(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        prefer(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
    }

    private void preferForClients() {
        preferFor(consumerPrefix(""), ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 15_000);
        preferFor(consumerPrefix(""), ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
        preferFor(consumerPrefix(""), ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20);
        preferFor(consumerPrefix(""), ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100);
        preferFor(consumerPrefix(""), ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
        preferFor(producerPrefix(""), ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
        preferFor(producerPrefix(""), ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 4 << 20);
        preferFor(producerPrefix(""), ProducerConfig.SEND_BUFFER_CONFIG, -1);
        preferFor(producerPrefix(""), ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 20_000);
    }

    private void require(String name, String value) {
        Object given = properties.put(name, value);
        if (given != null && !given.toString().equalsIgnoreCase(value)) {
            throw new ClusterException("Byline needs " + name + "=" + value + ", not " + given);
        }
    }

    private void prefer(String name, Object value) {
        properties.putIfAbsent(name, value);
    }

    private void preferFor(String client, String name, Object value) {
        if (!properties.containsKey(name)) {
            prefer(client + name, value);
        }
    }
}
