package byline.topology.cluster;

import byline.serdes.registry.HttpSchemaRegistry;
import byline.serdes.registry.SchemaRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/**
 * A Kafka cluster and its schema registry, described by client, Streams and registry properties under their usual
 * names. A key with the prefix {@code consumer.}, {@code producer.} or {@code admin.} reaches that kind of client
 * alone. The property maps are fresh and mutable, and hold only the user's settings: callers add their own defaults.
 */
public final class Cluster {
    private static final int FIRST_CONTACT_MILLIS = 8_000;
    private static final List<String> REGISTRY_PREFIXES = List.of("schema.registry.", "basic.auth.", "bearer.auth.");
    private static final List<String> CLIENT_PREFIXES = List.of(
            "consumer.", "producer.", "admin.", "main.consumer.", "restore.consumer.", "global.consumer.", "topic.");

    private final Map<String, Object> properties;

    public Cluster(Map<String, ?> properties) {
        this.properties = Map.copyOf(properties);
        this.properties.forEach(Cluster::checkLogin);
    }

    /** Takes the properties' defaults too. */
    public Cluster(Properties properties) {
        this(asMap(properties));
    }

    /** A new admin client that has reached a broker and logged in. The caller closes it. */
    public Admin admin() {
        Map<String, Object> settings = clientProperties("admin.");
        String action = "connect to Kafka at " + settings.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
        var probe = new DescribeClusterOptions();
        if (!settings.containsKey(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG)) {
            probe.timeoutMs(FIRST_CONTACT_MILLIS);
        }
        Admin admin;
        try {
            admin = Admin.create(settings);
        } catch (KafkaException e) {
            throw ClusterException.translate(action, e);
        }
        try {
            await(admin.describeCluster(probe).clusterId(), action);
            return admin;
        } catch (ClusterException e) {
            admin.close(Duration.ZERO);
            throw e;
        }
    }

    /** A new admin client whose requests give up after {@code limit}, so that an outage is noticed early. */
    public Admin impatientAdmin(Duration limit) {
        Map<String, Object> settings = clientProperties("admin.");
        settings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) limit.toMillis());
        settings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) limit.toMillis());
        return Admin.create(settings);
    }

    /** A new client of the registry, with a cache of its own. It connects on first use. */
    public SchemaRegistry registry() {
        return new HttpSchemaRegistry(properties);
    }

    public Map<String, Object> consumerProperties() {
        return clientProperties("consumer.");
    }

    public Map<String, Object> producerProperties() {
        return clientProperties("producer.");
    }

    /** Everything but the registry's settings. Streams reads the prefixes itself. */
    public Map<String, Object> streamsProperties() {
        Map<String, Object> settings = new HashMap<>(properties);
        settings.keySet().removeIf(key -> hasPrefix(key, REGISTRY_PREFIXES));
        return settings;
    }

    /**
     * The result of a Kafka request. {@code action} completes the words "cannot ...".
     *
     * @throws ClusterException with Kafka's own exception as its cause
     */
    public static <T> T await(Future<T> request, String action) {
        try {
            return request.get();
        } catch (ExecutionException e) {
            throw ClusterException.translate(action, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException("cannot " + action + ": interrupted", e);
        }
    }

    @Override
    public String toString() {
        return "Kafka at " + properties.get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
    }

    private Map<String, Object> clientProperties(String prefix) {
        Map<String, Object> settings = streamsProperties();
        settings.keySet().removeIf(key -> hasPrefix(key, CLIENT_PREFIXES));
        properties.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                settings.put(key.substring(prefix.length()), value);
            }
        });
        return settings;
    }

    private static Map<String, Object> asMap(Properties properties) {
        Map<String, Object> map = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> map.put(name, properties.getProperty(name)));
        properties.forEach((name, value) -> map.put(name.toString(), value));
        return map;
    }

    private static boolean hasPrefix(String key, List<String> prefixes) {
        return prefixes.stream().anyMatch(key::startsWith);
    }

    /** Kafka's own complaint about a malformed login quotes pieces of it, so it is neither shown nor chained. */
    private static void checkLogin(String key, Object value) {
        if (key.endsWith(SaslConfigs.SASL_JAAS_CONFIG) && value instanceof String login && !login.startsWith("${")) {
            try {
                JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login)));
            } catch (IllegalArgumentException | KafkaException malformed) {
                throw new ClusterException(key + " is not a login that Kafka accepts; write it as"
                        + " LOGIN_MODULE required username=\"NAME\" password=\"SECRET\";");
            }
        }
    }
}
