package byline.cli.operate;

import static byline.cli.operate.Upstream.time;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.event.Event;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.table.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each block is one random case. One set of topics gets a bad period and then its revert, another never gets the period,
 * and both must give the same tables. {@code -Dseeds=N} sets the number of cases and {@code -Dseeds.first=N} the first.
 */
class RevertPropertyTest {
    private static final int FIRST = Integer.getInteger("seeds.first", 0);
    private static final int CASES = Integer.getInteger("seeds", 200);
    private static final int PHASE_SECONDS = 10;
    private static final String DIMENSION = "--embedding-dimension=" + RandomEvents.DIMENSION;

    @TempDir
    Path folder;

    @Test
    void ingestingARevertGivesTheTablesOfAHistoryWithoutThePeriod() throws Exception {
        try (Upstream spoilt = new Upstream();
                Upstream clean = new Upstream()) {
            for (int seed = FIRST; seed < FIRST + CASES; seed++) {
                sendCase(seed, spoilt, clean);
            }
            Object[] revert = {"revert", "--since", time(PHASE_SECONDS), "--until", time(2 * PHASE_SECONDS), DIMENSION};

            String lines = spoilt.byline(revert).out();
            spoilt.byline("ingest", Files.writeString(folder.resolve("undo.jsonl"), lines), DIMENSION);

            spoilt.byline("replay", "--output", folder.resolve("reverted"), DIMENSION);
            clean.byline("replay", "--output", folder.resolve("clean"), DIMENSION);
            for (int seed = FIRST; seed < FIRST + CASES; seed++) {
                assertThat(tables("reverted", seed)).as("seed %d", seed).isEqualTo(tables("clean", seed));
            }
            assertThat(lines.lines().count()).isGreaterThanOrEqualTo(CASES);
            assertThat(spoilt.byline(revert).out()).as("a second revert").isEmpty();
        }
    }

    private static boolean changesAfterwards(int seed) {
        return seed % 2 == 1;
    }

    private static void sendCase(int seed, Upstream spoilt, Upstream clean) {
        RandomEvents events = new RandomEvents(new Random(seed * 0x9E3779B97F4A7C15L));
        List<Event> first = new ArrayList<>();
        RandomEvents.SIGNATURES.subList(0, 2 + seed / 2 % 2).forEach(id -> first.add(events.signature(id)));
        RandomEvents.PAPERS.forEach(id -> first.add(events.paper(id)));
        sendPhase(0, seed, events, first, List.of(spoilt, clean));
        sendPhase(1, seed, events, new ArrayList<>(), List.of(spoilt));
        if (changesAfterwards(seed)) {
            sendPhase(2, seed, events, new ArrayList<>(), List.of(spoilt, clean));
        }
    }

    private static void sendPhase(int phase, int seed, RandomEvents source, List<Event> events, List<Upstream> to) {
        Random random = source.random();
        for (int more = 4 + random.nextInt(10); more > 0; more--) {
            events.add(source.next());
        }
        Set<List<Object>> begun = new HashSet<>();
        for (Event event : events) {
            int partition = random.nextInt(Upstream.PARTITIONS);
            // A record from a slow clock belongs to the phase that its partition has reached.
            boolean slowClock = !begun.add(List.of(event.type(), partition)) && random.nextInt(4) == 0;
            long second = slowClock ? 0 : (long) phase * PHASE_SECONDS + random.nextInt(PHASE_SECONDS);
            to.forEach(upstream -> upstream.send(second, partition, "case" + seed, event));
        }
    }

    /** Each table's digest. A signature that the period sent first keeps its earlier place if it is set afterwards. */
    private Map<Table, Object> tables(String bundle, int seed) throws Exception {
        Path dataset = folder.resolve(bundle).resolve("case" + seed);
        DatasetManifest manifest = ManifestReader.read(Files.readAllBytes(dataset.resolve("manifest.json")));
        Map<Table, Object> tables = new EnumMap<>(Table.class);
        for (var entry : manifest.tables().entrySet()) {
            DatasetManifest.DataFile file = entry.getValue().table();
            boolean anyOrder = entry.getKey() == Table.SIGNATURES && changesAfterwards(seed);
            tables.put(entry.getKey(), anyOrder ? rows(dataset.resolve(file.path())) : file.sha256());
        }
        return tables;
    }

    private static Set<List<Object>> rows(Path file) throws Exception {
        Set<List<Object>> rows = new HashSet<>();
        try (var allocator = new RootAllocator();
                var reader = new ArrowFileReader(Files.newByteChannel(file), allocator)) {
            while (reader.loadNextBatch()) {
                VectorSchemaRoot batch = reader.getVectorSchemaRoot();
                for (int row = 0; row < batch.getRowCount(); row++) {
                    List<Object> cells = new ArrayList<>();
                    for (FieldVector column : batch.getFieldVectors()) {
                        cells.add(column.getObject(row));
                    }
                    rows.add(cells);
                }
            }
        }
        return rows;
    }
}
