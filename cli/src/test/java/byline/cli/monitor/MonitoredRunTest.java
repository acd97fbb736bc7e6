package byline.cli.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import byline.cli.RunningCommand;
import byline.cli.dev.DevRegistry;
import byline.cli.dev.SharedDev;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run --http-port} on a real broker. */
class MonitoredRunTest {
    /** The second signature event loses, and the third has no paper. */
    private static final String EVENTS = """
            {"block": "a quill", "type": "signature", "signature_id": "s1", "paper_id": "p1", "author_position": 0, "version": 2}
            {"block": "a quill", "type": "signature", "signature_id": "s1", "paper_id": "p1", "author_position": 0, "version": 1}
            {"block": "a quill", "type": "signature", "signature_id": "s2", "paper_id": "p2", "author_position": 0}
            {"block": "a quill", "type": "paper", "paper_id": "p1", "authors": [{"position": 0, "author_name": "Ada Quill"}]}
            """;

    private static final String SECRET = "hunter2";

    private final SharedDev dev = SharedDev.withNewPrefix();
    private final Map<String, String> settings = new HashMap<>(dev.environment());

    @TempDir
    Path folder;

    @BeforeEach
    void configure() {
        settings.put("BYLINE_OUTPUT", folder.resolve("out").toString());
        settings.put("BYLINE_STATE_DIR", folder.resolve("state").toString());
        settings.put("BYLINE_TASKS", "1");
        settings.put("BYLINE_WINDOW", "100ms");
    }

    @Test
    void thePortTellsWhatIsPublishedAndWhatHoldsItUp() throws Exception {
        DevRegistry registry = DevRegistry.start(folder, 0);
        settings.put("BYLINE_SCHEMA_REGISTRY", registry.url().replace("//", "//ada:" + SECRET + "@"));
        try (RunningCommand run = new RunningCommand(settings, "run", "--http-port=0")) {
            try (registry) {
                assertThat(run.url()).startsWith("http://127.0.0.1:");
                run.awaitThat(() -> assertThat(run.get("ready").statusCode()).isEqualTo(200));
                Path dataset = folder.resolve("out/a_quill");
                Files.writeString(dataset, "a file in the way");
                send("not Avro".getBytes(UTF_8));
                Path events = Files.writeString(folder.resolve("events.jsonl"), EVENTS);
                assertThat(Outcome.of(settings, "ingest", events).status()).isZero();
                run.awaitThat(() -> assertHeldUpByTheStore(run));
                // The attempt in flight may have only some of the events.
                double failures = failures(run);
                run.awaitThat(() -> assertThat(failures(run)).isGreaterThan(failures));

                Files.delete(dataset);
                run.awaitThat(() -> assertPublished(run, dataset));
            }

            send(new byte[] {0, 0, 0, 0, 99, 0});
            run.awaitThat(() -> assertThat(run.get("ready").body()).contains("cannot reach the schema registry"));
            assertThat(run.get("status.json").body()).contains("cannot reach the schema registry");
            for (String path : List.of("ready", "status.json", "metrics")) {
                assertThat(run.get(path).body()).doesNotContain(SECRET);
            }
        }
    }

    @Test
    void aBusyPortIsOneLineAndNothingIsMade() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Outcome outcome = Outcome.of(settings, "run", "--http-port", taken.getLocalPort());

            assertThat(outcome.status()).isOne();
            assertThat(outcome.err()).hasLineCount(1).contains("127.0.0.1:" + taken.getLocalPort(), "--http-port");
            assertThat(folder).isEmptyDirectory();
        }
    }

    @Test
    void aNumberThatIsNoPortIsWrongUsage() {
        Outcome outcome = Outcome.of(settings, "run", "--http-port=65536");

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains("--http-port must be from 0 to 65535");
    }

    private static double failures(RunningCommand run) {
        return new Scrape(run.get("metrics").body()).value("byline_commit_failures_total");
    }

    private static void assertHeldUpByTheStore(RunningCommand run) {
        Scrape scrape = new Scrape(run.get("metrics").body());
        assertThat(scrape.value("byline_events_total")).isEqualTo(4);
        assertThat(scrape.value("byline_dirty_blocks")).isOne();
        assertThat(scrape.value("byline_oldest_unpublished_seconds")).isPositive();
        assertThat(run.get("ready").body()).startsWith("publishing is held up").contains("a_quill");
        assertThat(run.get("live").statusCode()).isEqualTo(200);
    }

    private static void assertPublished(RunningCommand run, Path dataset) throws IOException {
        Scrape scrape = new Scrape(run.get("metrics").body());
        assertThat(scrape.value("byline_signatures")).isOne();
        assertThat(scrape.value("byline_datasets")).isOne();
        assertThat(scrape.value("byline_withheld_rows", "signatures_without_paper"))
                .isOne();
        assertThat(scrape.value("byline_losing_events_total")).isOne();
        assertThat(scrape.value("byline_dead_letters_total")).isOne();
        assertThat(scrape.value("byline_dirty_blocks")).isZero();
        assertThat(scrape.value("byline_oldest_unpublished_seconds")).isZero();
        assertThat(scrape.value("byline_commits_total")).isOne();
        assertThat(scrape.value("byline_rocksdb_memory_bytes")).isPositive();
        try (Stream<Path> files = Files.walk(dataset)) {
            List<Long> sizes = files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith("."))
                    .map(file -> file.toFile().length())
                    .toList();
            assertThat(scrape.value("byline_written_objects_total")).isEqualTo(sizes.size());
            assertThat(scrape.value("byline_written_bytes_total"))
                    .isEqualTo(sizes.stream().mapToDouble(Long::doubleValue).sum());
        }
        assertThat(run.get("ready").statusCode()).isEqualTo(200);
        assertThat(run.get("status.json").body()).contains("\"slowest\":[{\"block\":\"a quill\",\"signatures\":1,");
    }

    private void send(byte[] value) throws Exception {
        try (var producer = new KafkaProducer<>(
                dev.cluster().producerProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(dev.topics().signatures(), "a quill".getBytes(UTF_8), value))
                    .get();
        }
    }
}
