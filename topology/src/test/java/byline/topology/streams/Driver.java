package byline.topology.streams;

import static byline.topology.model.Application.REGISTRY;
import static byline.topology.model.Application.SETTINGS;
import static byline.topology.model.Application.TOPICS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.EventType;
import byline.serdes.event.Event;
import byline.serdes.event.Published;
import byline.serdes.event.PublishedSerde;
import byline.topology.model.Application;
import byline.topology.model.Output;
import byline.topology.model.Sent;
import byline.topology.state.RocksTuning;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

/** The whole topology on RocksDB, one thread and a clock that the test moves. Records go in; a bundle and records come out. */
final class Driver implements AutoCloseable {
    static final Duration WINDOW = Duration.ofSeconds(10);
    /** The start of a window. */
    static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

    private Instant now = START;
    private final InstantSource clock = () -> now;

    final Output output = new Output(clock);
    /** Reads snapshots and commits them. */
    final StepPool refreshes = new StepPool();
    /** The second thread of costly refreshes. */
    final StepPool vectors = new StepPool();
    /** What {@link #send(String, Event...)} has sent. */
    final List<Sent> history = new ArrayList<>();

    private final Path folder;
    private final PublishedSerde published = new PublishedSerde(REGISTRY);
    private WatchedBuilder builder;
    private TopologyTestDriver driver;
    private Health health;

    Driver(Path folder) {
        this.folder = folder;
        start(Map.of(), Pace.every(WINDOW), "output");
    }

    /** The stores' content, as their changelogs would have it if the task committed now. */
    Map<String, Map<Bytes, byte[]>> state() {
        Map<String, Map<Bytes, byte[]>> state = new TreeMap<>();
        builder.stores.forEach((name, store) -> state.put(name, store.content()));
        return state;
    }

    /** Closes the task, and starts another from that state. Output records that were not taken are lost. */
    void restart(Map<String, Map<Bytes, byte[]>> state) {
        restart(state, Pace.every(WINDOW), "output");
    }

    void restart(Map<String, Map<Bytes, byte[]>> state, Pace pace, String outputId) {
        close();
        start(state, pace, outputId);
    }

    WatchedStore store(String name) {
        return builder.stores.get(name);
    }

    int openIterators() {
        return builder.stores.values().stream()
                .mapToInt(store -> store.openIterators)
                .sum();
    }

    Health health() {
        return health;
    }

    Instant now() {
        return now;
    }

    /** Sends valid events to partition 0, after all earlier ones. */
    void send(String block, Event... events) {
        for (Event event : events) {
            Sent sent = new Sent(block, event, 0, history.size(), now.toEpochMilli(), true);
            history.add(sent);
            send(sent);
        }
    }

    void send(Sent sent) {
        byte[] key = sent.block().getBytes(UTF_8);
        send(
                sent.event().type(),
                sent.partition(),
                sent.offset(),
                new TestRecord<>(key, Application.encode(sent.event()), new RecordHeaders(), sent.timestamp()));
    }

    void send(EventType type, int partition, long offset, TestRecord<byte[], byte[]> record) {
        builder.partition = partition;
        builder.offset = offset;
        driver.createInputTopic(TOPICS.input(type), new ByteArraySerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    /** Moves the clock in one step. */
    void advance(Duration time) {
        now = now.plus(time);
        driver.advanceWallClockTime(time);
    }

    /** Lets this much time pass, in steps of a quarter of a second. */
    void idle(Duration time) {
        for (long step = 0; step < time.toMillis(); step += 250) {
            advance(Duration.ofMillis(250));
        }
    }

    /** Lets time pass until every block and the root manifest are published. */
    void settle() {
        refreshes.resume();
        int windows = 0;
        do {
            assertThat(windows++).as("windows until no block is dirty").isLessThan(100);
            advance(WINDOW);
        } while (health.dirtyBlocks() > 0);
        for (int step = 0; step < 8; step++) {
            advance(WINDOW);
        }
    }

    List<KeyValue<String, Published>> takePublished() {
        return driver.createOutputTopic(TOPICS.published(), new StringDeserializer(), published.deserializer())
                .readKeyValuesToList();
    }

    List<TestRecord<byte[], byte[]>> takeDeadLetters() {
        return driver.createOutputTopic(TOPICS.deadLetters(), new ByteArrayDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    @Override
    public void close() {
        driver.close();
        assertThat(openIterators())
                .as("iterators that the closed task left open")
                .isZero();
    }

    private void start(Map<String, Map<Bytes, byte[]>> state, Pace pace, String outputId) {
        health = new Health();
        Writers writers = new Writers(
                output.store,
                Application.policy(false),
                clock.withZone(ZoneOffset.UTC),
                (name, size) -> refreshes,
                (name, size) -> name.equals("vectors") ? vectors : new StepPool());
        builder = new WatchedBuilder(state);
        BlockTopology.addTo(builder, new Wiring(SETTINGS, 1, outputId, REGISTRY, published, writers, pace, health));
        Properties properties = new Properties();
        properties.put(StreamsConfig.APPLICATION_ID_CONFIG, "test");
        properties.put(StreamsConfig.STATE_DIR_CONFIG, folder.toString());
        properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        properties.put("enable.transactional.statestores", true);
        properties.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, RocksTuning.class);
        driver = new TopologyTestDriver(builder.build(), properties, now);
    }
}
