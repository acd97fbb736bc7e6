package byline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.dev.DevCluster;
import byline.topology.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;

/** A real broker that demands TLS and a login, and allows only what an ACL grants. Every secret holds {@link #SECRET}. */
record SecuredCluster(DevCluster servers, Path folder) implements AutoCloseable {
    static final String SECRET = "hunter2";
    private static final String STORE_PASSWORD = "store-" + SECRET;
    private static final String OWNER = "owner";

    static SecuredCluster start(Path folder, List<String> users) throws IOException, InterruptedException {
        String store = makeKeyStore(folder.resolve("broker.p12"));
        String accounts = users.stream()
                .map(user -> " user_" + user + "=\"" + password(user) + "\"")
                .collect(Collectors.joining());
        Map<String, String> broker = new HashMap<>(trust(folder));
        broker.put("listener.security.protocol.map", "CLIENT:SASL_SSL,CONTROLLER:PLAINTEXT");
        broker.put("ssl.keystore.location", store);
        broker.put("ssl.keystore.password", STORE_PASSWORD);
        broker.put("sasl.enabled.mechanisms", "PLAIN");
        broker.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
        broker.put(
                "listener.name.client.plain.sasl.jaas.config",
                login(OWNER, password(OWNER)) + " user_" + OWNER + "=\"" + password(OWNER) + "\"" + accounts + ";");
        broker.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        // The broker reaches its controller without a login.
        broker.put("super.users", "User:" + OWNER + ";User:ANONYMOUS");
        return new SecuredCluster(DevCluster.start(folder.resolve("dev"), broker), folder);
    }

    static String password(String user) {
        return user + "-" + SECRET;
    }

    /** A client that may do anything. */
    Admin owner() {
        return new Cluster(properties(OWNER, password(OWNER))).admin();
    }

    Map<String, String> properties(String user, String password) {
        Map<String, String> properties = new HashMap<>(trust(folder));
        properties.put("bootstrap.servers", servers.broker().bootstrapServers());
        properties.put("security.protocol", "SASL_SSL");
        properties.put("sasl.mechanism", "PLAIN");
        properties.put("sasl.jaas.config", login(user, password) + ";");
        properties.put("schema.registry.url", servers.registry().url().replace("//", "//ada:url-" + SECRET + "@"));
        properties.put("basic.auth.user.info", "ada:registry-" + SECRET);
        return properties;
    }

    /** Writes the properties as a file for {@code --config}. */
    Path file(Map<String, String> properties) throws IOException {
        return Files.write(
                Files.createTempFile(folder, "client", ".properties"),
                properties.entrySet().stream().map(Object::toString).toList());
    }

    @Override
    public void close() throws IOException {
        servers.close();
    }

    private static String login(String user, String password) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"" + user + "\" password=\""
                + password + "\"";
    }

    private static Map<String, String> trust(Path folder) {
        return Map.of(
                "ssl.truststore.location",
                folder.resolve("broker.p12").toString(),
                "ssl.truststore.password",
                STORE_PASSWORD);
    }

    private static String makeKeyStore(Path store) throws IOException, InterruptedException {
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=broker",
                        "-ext",
                        "SAN=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        STORE_PASSWORD)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(keytool.waitFor()).isZero();
        return store.toString();
    }
}
