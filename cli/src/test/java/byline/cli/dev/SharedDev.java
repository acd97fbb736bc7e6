package byline.cli.dev;

import byline.cli.Outcome;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A topic prefix of one test's own on the broker and registry that all tests in this JVM share. */
public record SharedDev(String applicationId) {
    private static final AtomicInteger PREFIXES = new AtomicInteger();
    private static final DevCluster SERVERS = start();

    /** No topic with this prefix exists yet. */
    public static SharedDev withNewPrefix() {
        return new SharedDev("test" + PREFIXES.incrementAndGet());
    }

    public static DevCluster servers() {
        return SERVERS;
    }

    public String prefix() {
        return applicationId + ".";
    }

    public Topics topics() {
        return Topics.named(prefix(), applicationId);
    }

    public Cluster cluster() {
        return SERVERS.cluster();
    }

    /** The variables that point a command at these topics. */
    public Map<String, String> environment() {
        return Map.of(
                "BYLINE_BOOTSTRAP_SERVERS", SERVERS.broker().bootstrapServers(),
                "BYLINE_SCHEMA_REGISTRY", SERVERS.registry().url(),
                "BYLINE_TOPIC_PREFIX", prefix());
    }

    /** Runs a command against these topics. Each argument is turned into text. */
    public Outcome byline(Object... args) {
        return Outcome.of(environment(), args);
    }

    /** The data is under the build folder, and the servers end with the JVM. */
    private static DevCluster start() {
        try {
            Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "shared-dev");
            return DevCluster.start(folder, Map.of());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
