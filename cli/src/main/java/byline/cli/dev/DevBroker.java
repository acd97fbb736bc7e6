package byline.cli.dev;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import scala.Option;

/** A real Kafka broker and its controller in this process, on loopback, with their data in one folder. */
public final class DevBroker implements AutoCloseable {
    /** The name of the listener that clients use. */
    public static final String LISTENER = "CLIENT";

    private static final String CONTROLLER = "CONTROLLER";
    private static final int NODE = 1;

    private static final Map<String, String> ONE_NODE = Map.ofEntries(
            Map.entry("process.roles", "broker,controller"),
            Map.entry("node.id", Integer.toString(NODE)),
            Map.entry("controller.listener.names", CONTROLLER),
            Map.entry("inter.broker.listener.name", LISTENER),
            Map.entry("listener.security.protocol.map", LISTENER + ":PLAINTEXT," + CONTROLLER + ":PLAINTEXT"),
            Map.entry("offsets.topic.replication.factor", "1"),
            Map.entry("offsets.topic.num.partitions", "1"),
            Map.entry("transaction.state.log.replication.factor", "1"),
            Map.entry("transaction.state.log.min.isr", "1"),
            Map.entry("transaction.state.log.num.partitions", "1"),
            Map.entry("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000"),
            Map.entry("share.coordinator.state.topic.replication.factor", "1"),
            Map.entry("share.coordinator.state.topic.min.isr", "1"),
            Map.entry("group.initial.rebalance.delay.ms", "0"),
            Map.entry("group.min.session.timeout.ms", "1000"),
            Map.entry("broker.heartbeat.interval.ms", "500"),
            Map.entry("log.retention.ms", "-1"),
            Map.entry("log.cleaner.dedupe.buffer.size", Integer.toString(16 << 20)),
            Map.entry("num.network.threads", "2"),
            Map.entry("num.io.threads", "4"),
            // The system grows these buffers to megabytes, while it caps a size that is asked for much lower.
            Map.entry("socket.send.buffer.bytes", "-1"),
            Map.entry("socket.receive.buffer.bytes", "-1"));

    private final FolderLock lock;
    private final KafkaRaftServer server;
    private final int port;

    private DevBroker(FolderLock lock, KafkaRaftServer server, int port) {
        this.lock = lock;
        this.server = server;
        this.port = port;
    }

    /** Returns once the broker takes requests. Port 0 picks a free port, and {@code extra} overrides any property. */
    public static DevBroker start(Path folder, int port, Map<String, String> extra) throws IOException {
        FolderLock lock = FolderLock.acquire(folder);
        try {
            int clientPort = Loopback.freePort(port, "the broker", "--port");
            Path logs = folder.resolve("kafka").toAbsolutePath();
            if (logs.toString().contains(",")) {
                throw new IOException("Kafka cannot keep its data in a path with a comma: " + logs);
            }
            var server = startServer(logs, configuration(logs, clientPort, extra));
            return new DevBroker(lock, server, clientPort);
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    public String bootstrapServers() {
        return Loopback.address(port);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            stopTransactions();
            server.shutdown();
            server.awaitShutdown();
        }
    }

    /**
     * A lone broker's partitions lose their leader as it stops, and a transaction that ends just then loses its markers
     * and blocks readers for ever (KAFKA-20734). One that is cut off earlier is finished at the next start.
     */
    private void stopTransactions() {
        try {
            Field field = KafkaRaftServer.class.getDeclaredField("broker");
            field.setAccessible(true);
            BrokerServer broker = (BrokerServer) ((Option<?>) field.get(server)).get();
            broker.socketServer().stopProcessingRequests();
            broker.transactionCoordinator().shutdown();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Kafka keeps its broker elsewhere", e);
        }
    }

    private static KafkaConfig configuration(Path logs, int port, Map<String, String> extra) throws IOException {
        String controller = Loopback.address(Loopback.freePortBesides(port));
        String client = LISTENER + "://" + Loopback.address(port);
        Map<String, String> properties = new HashMap<>(ONE_NODE);
        properties.put("log.dirs", logs.toString());
        properties.put("listeners", client + "," + CONTROLLER + "://" + controller);
        properties.put("advertised.listeners", client);
        properties.put("controller.quorum.voters", NODE + "@" + controller);
        if (isFormatted(logs) && !Files.exists(logs.resolve(".kafka_cleanshutdown"))) {
            // The controller lets the broker back in only once the killed one's session has run out.
            properties.put("broker.session.timeout.ms", "3000");
            // A transaction that is aborted before then can lose its markers, and would block readers for ever.
            properties.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "10000");
        }
        properties.putAll(extra);
        return new KafkaConfig(properties, false);
    }

    private static KafkaRaftServer startServer(Path logs, KafkaConfig configuration) throws IOException {
        if (!isFormatted(logs)) {
            format(logs);
        }
        var server = new KafkaRaftServer(configuration, Time.SYSTEM);
        server.startup();
        return server;
    }

    private static boolean isFormatted(Path logs) {
        return Files.exists(logs.resolve("meta.properties"));
    }

    private static void format(Path logs) throws IOException {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                    .setNodeId(NODE)
                    .setClusterId(Uuid.randomUuid().toString())
                    .setDirectories(List.of(logs.toString()))
                    .setMetadataLogDirectory(logs.toString())
                    .setControllerListenerName(CONTROLLER)
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .run();
        } catch (Exception e) {
            throw new IOException("cannot prepare " + logs + " for Kafka: " + e.getMessage(), e);
        }
    }
}
