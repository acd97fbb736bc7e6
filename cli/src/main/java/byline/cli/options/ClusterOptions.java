package byline.cli.options;

import byline.cli.console.Invocation;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.Topics;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Where Kafka and the registry are, and what the topics are called. An option beats the matching client property. */
public final class ClusterOptions {
    private static final String DEFAULT_BROKER = "127.0.0.1:9092";
    private static final String DEFAULT_REGISTRY = "http://127.0.0.1:8081";

    @ParentCommand
    private Invocation invocation;

    @Option(
            names = "--bootstrap-servers",
            paramLabel = "HOST:PORT",
            description = "Kafka brokers, separated by commas. Default: " + DEFAULT_BROKER + ".")
    private @Nullable String bootstrapServers;

    @Option(
            names = "--schema-registry",
            paramLabel = "URL",
            description = "The schema registry. Default: " + DEFAULT_REGISTRY + ".")
    private @Nullable String schemaRegistry;

    @Mixin
    private TopicOptions topics;

    public Cluster cluster() {
        Map<String, String> properties = new HashMap<>(invocation.clientProperties());
        set(properties, "bootstrap.servers", bootstrapServers, DEFAULT_BROKER);
        set(properties, "schema.registry.url", schemaRegistry, DEFAULT_REGISTRY);
        return new Cluster(properties);
    }

    public Topics topics() {
        return topics.topics();
    }

    public String applicationId() {
        return topics.applicationId();
    }

    private static void set(Map<String, String> properties, String key, @Nullable String option, String fallback) {
        properties.put(key, Objects.requireNonNullElse(option, properties.getOrDefault(key, fallback)));
    }
}
