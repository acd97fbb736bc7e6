package byline.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.event.Published;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import byline.topology.model.Output;
import byline.topology.model.RandomHistory;
import byline.topology.model.Sent;
import byline.topology.replay.SortedReplay;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.apache.kafka.streams.KeyValue;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both drivers against the model. {@code -Dmodel.seeds=N} tries more seeds, and {@code -Dmodel.first=N} others. */
class ModelPropertyTest {
    private static final int RECORDS = 250;

    @TempDir
    private Path folder;

    static LongStream seeds() {
        return LongStream.iterate(Long.getLong("model.first", 1), seed -> seed + 1)
                .limit(Long.getLong("model.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void everyGenerationEqualsTheModelAndReplayGivesTheSameBytes(long seed) {
        Random random = random(seed);
        List<Sent> history = RandomHistory.of(random, RECORDS);
        try (Driver driver = new Driver(folder)) {
            List<Sent> order = RandomHistory.interleave(history, random);
            int committed = random.nextInt(RECORDS);
            int crashed = committed + random.nextInt(RECORDS - committed);
            consume(driver, order.subList(0, committed), random);
            var state = driver.state();
            List<KeyValue<String, Published>> published = new ArrayList<>(driver.takePublished());
            int deadLetters = driver.takeDeadLetters().size();

            // The transaction of these records aborts, although some were published, and they come again in any order.
            consume(driver, order.subList(committed, crashed), random);
            driver.restart(state);
            consume(driver, RandomHistory.interleave(order.subList(committed, RECORDS), random), random);
            driver.settle();

            driver.output.assertEveryGenerationMatches(history);
            driver.output.assertMatches(history);
            published.addAll(driver.takePublished());
            assertAnnounced(driver.output, published);
            assertThat(deadLetters + driver.takeDeadLetters().size())
                    .isEqualTo(history.stream().filter(sent -> !sent.valid()).count());
            assertThat(driver.openIterators()).isZero();

            Output replayed = new Output(InstantSource.system());
            SortedReplay.into(replayed, history, Long.MAX_VALUE, random);
            assertThat(replayed.files()).isEqualTo(driver.output.files());
        }
    }

    /** Each block lacks only a few last events, so little else forces its tables to be written again. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aRunThatReadsInAnotherOrderTakesOverWhatReplayPublished(long seed) {
        Random random = random(seed);
        List<Sent> history = new ArrayList<>();
        List<Sent> replayed = new ArrayList<>();
        for (int part = 0; part < 5; part++) {
            List<Sent> own = RandomHistory.interleave(RandomHistory.apart(part, RandomHistory.of(random, 70)), random);
            history.addAll(own);
            replayed.addAll(own.subList(0, own.size() - 1 - random.nextInt(12)));
        }
        try (Driver driver = new Driver(folder)) {
            SortedReplay.into(driver.output, replayed, Long.MAX_VALUE, random);
            consume(driver, RandomHistory.interleave(history, random), random);
            driver.settle();

            driver.output.assertEveryGenerationMatches(history);
            driver.output.assertMatches(history);
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void replayEqualsTheModelAtAnyCut(long seed) {
        Random random = random(-seed);
        for (int round = 0; round < 4; round++) {
            List<Sent> history = RandomHistory.of(random, RECORDS);
            long until = round == 0
                    ? Long.MAX_VALUE
                    : random.nextLong(history.get(RECORDS - 1).timestamp());
            Output output = new Output(InstantSource.system());
            SortedReplay.into(output, history, until, random);
            output.assertMatches(history, until);
        }
    }

    /** The first draws of a {@link Random} are nearly the same for neighbouring seeds. */
    private static Random random(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }

    /** Windows end anywhere, snapshots are read after later events, and now and then the store fails. */
    private static void consume(Driver driver, List<Sent> records, Random random) {
        driver.refreshes.pause();
        int recordsPerStep = 1 << random.nextInt(5);
        for (Sent sent : records) {
            driver.send(sent);
            if (random.nextInt(recordsPerStep) == 0) {
                driver.advance(Duration.ofMillis(random.nextLong(2 * Driver.WINDOW.toMillis())));
            }
            if (driver.refreshes.waiting() > 0 && random.nextBoolean()) {
                boolean away = random.nextInt(10) == 0;
                driver.output.store.fail(path -> away);
                driver.refreshes.run(random.nextInt(driver.refreshes.waiting()));
                driver.output.store.fail(path -> false);
            }
        }
    }

    /** A follower of the events never goes back, ends at each block's manifest, and is told of each table's last change. */
    private static void assertAnnounced(Output output, List<KeyValue<String, Published>> events) {
        Map<String, Published> last = new HashMap<>();
        Map<List<String>, Long> toldIn = new HashMap<>();
        for (KeyValue<String, Published> event : events) {
            Published before = last.put(event.key, event.value);
            assertThat(event.value.generation()).isGreaterThanOrEqualTo(before == null ? 1 : before.generation());
            event.value
                    .changedTables()
                    .forEach(table -> toldIn.put(List.of(event.key, table), event.value.generation()));
        }
        for (DatasetManifest manifest : output.manifests()) {
            String path = Output.manifestPath(manifest.block());
            Published event = last.get(manifest.block());
            assertThat(event.manifestUri()).isEqualTo(output.store.uri(path));
            assertThat(event.manifestSha256()).isEqualTo(Sha256.of(output.store.bytes(path)));
            assertThat(event.signatures())
                    .isEqualTo(output.rows(manifest.block(), Table.SIGNATURES).size());
            manifest.changedIn()
                    .forEach((table, generation) -> assertThat(toldIn.get(List.of(manifest.block(), table.key())))
                            .isGreaterThanOrEqualTo(generation));
        }
    }
}
