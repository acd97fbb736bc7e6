package byline.cli.dev;

import byline.topology.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A development broker and registry that share a data folder. */
public record DevCluster(DevBroker broker, DevRegistry registry) implements AutoCloseable {
    /** Starts both on free ports. */
    public static DevCluster start(Path folder, Map<String, String> brokerProperties) throws IOException {
        return start(folder, 0, 0, brokerProperties);
    }

    static DevCluster start(Path folder, int port, int registryPort, Map<String, String> brokerProperties)
            throws IOException {
        // The registry goes first, so that its port being busy is reported without waiting for the broker.
        DevRegistry registry = DevRegistry.start(folder, registryPort);
        try {
            return new DevCluster(DevBroker.start(folder, port, brokerProperties), registry);
        } catch (IOException | RuntimeException e) {
            registry.close();
            throw e;
        }
    }

    /** The options that point another command at these servers. */
    String options() {
        return "--bootstrap-servers " + broker.bootstrapServers() + " --schema-registry " + registry.url();
    }

    public Cluster cluster() {
        return cluster(Map.of());
    }

    /** The two addresses replace any in {@code clientProperties}. */
    public Cluster cluster(Map<String, String> clientProperties) {
        Map<String, String> properties = new HashMap<>(clientProperties);
        properties.put("bootstrap.servers", broker.bootstrapServers());
        properties.put("schema.registry.url", registry.url());
        return new Cluster(properties);
    }

    @Override
    public void close() throws IOException {
        try (broker) {
            registry.close();
        }
    }
}
