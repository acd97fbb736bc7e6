package byline.cli.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.JavaProcess;
import byline.cli.Outcome;
import byline.cli.dev.SharedDev;
import byline.serdes.event.Event;
import byline.serdes.event.EventSerializer;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.SignatureEvent;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.Topics;
import byline.topology.history.HistoryReader;
import byline.topology.history.Stretch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** One test's topics, with one partition each, its producer and its output. */
final class Application implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(3);

    final String id = SharedDev.withNewPrefix().applicationId();
    final Topics topics = Topics.named(id + ".", id);
    final Path folder;
    final Output output;
    final Admin admin;

    private final Map<String, String> addresses;
    private final EventSerializer serializer;
    private final Producer<byte[], byte[]> producer;
    private int mentions;
    private int replays;

    Application(Path folder) {
        this(folder, SharedDev.servers().broker().bootstrapServers());
    }

    Application(Path folder, String bootstrapServers) {
        this.folder = folder;
        this.output = new Output(folder.resolve("out"));
        this.addresses = Map.of(
                "bootstrap.servers",
                bootstrapServers,
                "schema.registry.url",
                SharedDev.servers().registry().url());
        this.admin = cluster(Map.of()).admin();
        this.serializer = new EventSerializer(cluster(Map.of()).registry());
        this.producer = producer(Map.of());
        topics.inputs().forEach(this::create);
    }

    static ConditionFactory await() {
        return Awaitility.await().atMost(PATIENCE).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50));
    }

    /** The command failed with one line, apart from its progress, that holds all these words. */
    static void assertStops(Outcome outcome, String... words) {
        assertThat(outcome.status()).as("%s", outcome).isOne();
        assertThat(outcome.err()
                        .lines()
                        .filter(line -> !line.matches(".*\\d.* (events|blocks) .*(published|read|done)")))
                .singleElement()
                .asString()
                .contains(words);
    }

    static Outcome succeeded(Outcome outcome) {
        assertThat(outcome.status()).as("%s", outcome).isZero();
        return outcome;
    }

    Cluster cluster(Map<String, String> overrides) {
        Map<String, String> properties = new HashMap<>(addresses);
        properties.putAll(overrides);
        return new Cluster(properties);
    }

    Producer<byte[], byte[]> producer(Map<String, String> settings) {
        return new KafkaProducer<>(
                cluster(settings).producerProperties(), new ByteArraySerializer(), new ByteArraySerializer());
    }

    void create(String topic) {
        var created = admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1)));
        Cluster.await(created.all(), "create " + topic);
        await().ignoreExceptions().until(() -> extent(topic).end() == 0);
    }

    void delete(String topic) {
        Cluster.await(admin.deleteTopics(List.of(topic)).all(), "delete " + topic);
        await().until(() -> !admin.listTopics().names().get().contains(topic));
    }

    Stretch extent(String topic) {
        return Stretch.of(admin, List.of(new TopicPartition(topic, 0))).get(0);
    }

    List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (HistoryReader reader = new HistoryReader(cluster(Map.of()))) {
            reader.read(List.of(extent(topic)), records::add);
        }
        return records;
    }

    ProducerRecord<byte[], byte[]> record(String block, Event event) {
        String topic = topics.input(event.type());
        return new ProducerRecord<>(topic, block.getBytes(UTF_8), serializer.serialize(topic, event));
    }

    /** New signatures, numbered on from {@code s0}, each with a paper of the same number. */
    List<ProducerRecord<byte[], byte[]>> mentions(String block, int count) {
        return IntStream.range(mentions, mentions += count)
                .boxed()
                .<Event>flatMap(n -> Stream.of(
                        SignatureEvent.builder("s" + n, "p" + n, 0)
                                .name("Ada", null, "Quill")
                                .build(),
                        PaperEvent.metadata("p" + n)
                                .title("On ink, part " + n)
                                .authors("Ada Quill")
                                .build()))
                .map(event -> record(block, event))
                .toList();
    }

    void send(String block, int signatures) {
        send(mentions(block, signatures));
    }

    void send(List<ProducerRecord<byte[], byte[]>> records) {
        send(producer, records);
    }

    static void send(Producer<byte[], byte[]> producer, List<ProducerRecord<byte[], byte[]>> records) {
        var sent = records.stream().map(producer::send).toList();
        producer.flush();
        sent.forEach(record -> Cluster.await(record, "send a record"));
    }

    /** The settings of every command. Its flags override them. */
    private Map<String, String> environment() {
        return Map.of(
                "BYLINE_BOOTSTRAP_SERVERS", addresses.get("bootstrap.servers"),
                "BYLINE_SCHEMA_REGISTRY", addresses.get("schema.registry.url"),
                "BYLINE_TOPIC_PREFIX", id + ".",
                "BYLINE_OUTPUT", output.root().toString(),
                "BYLINE_STATE_DIR", folder.resolve("state").toString(),
                "BYLINE_TASKS", "1");
    }

    Outcome runOnce(Object... flags) {
        return byline(Stream.of("run", "--once"), flags);
    }

    Outcome replay(Object... flags) {
        return byline(Stream.of("replay"), flags);
    }

    /** A command in a process of its own, whose temporary files go with the test's. */
    ProcessBuilder process(Object... args) {
        ProcessBuilder command = JavaProcess.of(args)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(folder.resolve("err").toFile());
        command.command().add(1, "-Djava.io.tmpdir=" + folder);
        command.environment().putAll(environment());
        return command;
    }

    /** Runs such a command to its end. */
    Outcome finish(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        return new Outcome(process.destroyForcibly().waitFor(), "", Files.readString(folder.resolve("err")));
    }

    void assertEqualsReplay() {
        Output replayed = new Output(folder.resolve("replay-" + replays++));
        succeeded(replay("--output", replayed.root()));
        await().untilAsserted(() -> assertThat(output.tables()).isNotEmpty().isEqualTo(replayed.tables()));
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }

    private Outcome byline(Stream<Object> command, Object... flags) {
        return Outcome.of(
                environment(), Stream.concat(command, Stream.of(flags)).toArray());
    }
}
