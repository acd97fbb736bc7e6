package byline.topology.model;

import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.manifest.RootManifest;
import byline.sinks.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.arrow.vector.util.Text;

/** A bundle in memory, read with Arrow's own reader and judged by the model. */
public final class Output {
    public final MemoryStore store;

    private final List<byte[]> uncheckedManifests = new ArrayList<>();
    private final Map<ByteBuffer, List<List<?>>> rowsByFile = new HashMap<>();

    public Output(InstantSource clock) {
        store = new MemoryStore(clock);
        store.onSwap(path -> {
            if (path.endsWith("/manifest.json")) {
                uncheckedManifests.add(store.bytes(path));
            }
        });
    }

    public boolean has(String block) {
        return store.has(manifestPath(block));
    }

    public static String manifestPath(String block) {
        return DatasetName.manifestPath(DatasetName.of(block));
    }

    public DatasetManifest manifest(String block) {
        return parse(store.bytes(manifestPath(block)));
    }

    public List<List<?>> rows(String block, Table table) {
        return rows(manifest(block), table);
    }

    /** The datasets that the root manifest lists. */
    public List<String> listed() {
        List<String> names = new ArrayList<>();
        try {
            RootManifest.read(new ByteArrayInputStream(store.bytes(RootManifest.PATH)), names::add);
        } catch (IOException | ManifestException e) {
            throw new AssertionError(e);
        }
        return names;
    }

    /** The bytes of every current table and index, by dataset and file name. */
    public Map<String, ByteBuffer> files() {
        Map<String, ByteBuffer> files = new TreeMap<>();
        for (DatasetManifest manifest : manifests()) {
            String dataset = DatasetName.of(manifest.block());
            manifest.files()
                    .forEach(file -> files.put(
                            dataset + file.path().substring(file.path().indexOf('/')),
                            ByteBuffer.wrap(store.bytes(dataset + "/" + file.path()))));
        }
        return files;
    }

    /** Each generation since the last call holds what the model makes of the events that it says it covers. */
    public void assertEveryGenerationMatches(List<Sent> history) {
        Map<String, List<Sent>> blocks = validByBlock(history);
        for (byte[] bytes : uncheckedManifests) {
            DatasetManifest manifest = parse(bytes);
            assertMatches(
                    manifest,
                    blocks.get(manifest.block()).stream()
                            .filter(sent -> {
                                Coverage.Span span = manifest.coverage().span(sent.topic(), sent.partition());
                                return span != null && sent.offset() <= span.last();
                            })
                            .toList());
        }
        uncheckedManifests.clear();
    }

    /** The bundle holds what the model makes of the events whose stamp is before that time, and nothing else. */
    public void assertMatches(List<Sent> history, long until) {
        Map<String, List<Sent>> blocks = validByBlock(history);
        blocks.replaceAll((block, all) -> all.stream()
                .filter(sent -> BlockModel.stampTime(sent, all) < until)
                .toList());
        blocks.values().removeIf(List::isEmpty);
        List<DatasetManifest> manifests = manifests();
        assertThat(manifests).extracting(DatasetManifest::block).containsExactlyInAnyOrderElementsOf(blocks.keySet());
        manifests.forEach(manifest -> assertMatches(manifest, blocks.get(manifest.block())));
        assertThat(listed())
                .as("the root manifest")
                .containsExactlyInAnyOrderElementsOf(manifests.stream()
                        .filter(DatasetManifest::hasSignatures)
                        .map(manifest -> DatasetName.of(manifest.block()))
                        .toList());
    }

    public void assertMatches(List<Sent> history) {
        assertMatches(history, Long.MAX_VALUE);
    }

    public List<DatasetManifest> manifests() {
        return store.folders()
                .map(DatasetName::manifestPath)
                .filter(store::has)
                .map(path -> parse(store.bytes(path)))
                .toList();
    }

    private void assertMatches(DatasetManifest manifest, List<Sent> events) {
        BlockModel model = new BlockModel(manifest.block(), events);
        String where = "'" + manifest.block() + "', generation " + manifest.generation();
        assertThat(manifest.coverage()).as("the offsets of %s", where).isEqualTo(coverage(events));
        assertThat(manifest.tables().keySet()).as("the tables of %s", where).isEqualTo(model.tables.keySet());
        model.tables.forEach((table, rows) -> assertThat(comparable(table, rows(manifest, table)))
                .as("%s of %s", table, where)
                .isEqualTo(comparable(table, rows)));
        assertThat(manifest.withheld()).as("what is withheld from %s", where).isEqualTo(model.withheld);
    }

    /** Sorts away the order that is free. Author rows keep their order within a paper, and stay apart if they were. */
    private static List<?> comparable(Table table, List<List<?>> rows) {
        if (table == Table.SIGNATURES) {
            return rows;
        }
        List<List<List<?>>> groups = new ArrayList<>();
        Object paper = null;
        for (List<?> row : rows) {
            if (table != Table.PAPER_AUTHORS || !row.get(0).equals(paper)) {
                groups.add(new ArrayList<>());
            }
            paper = row.get(0);
            groups.get(groups.size() - 1).add(row);
        }
        groups.sort(Comparator.comparing(Object::toString));
        return groups;
    }

    private static Coverage coverage(List<Sent> events) {
        Map<List<Integer>, LongSummaryStatistics> offsets = events.stream()
                .collect(Collectors.groupingBy(
                        sent -> List.of(sent.topic(), sent.partition()), Collectors.summarizingLong(Sent::offset)));
        List<Coverage.Span> spans = new ArrayList<>();
        offsets.forEach((source, range) ->
                spans.add(new Coverage.Span(source.get(0), source.get(1), range.getMin(), range.getMax())));
        return new Coverage(spans);
    }

    private static Map<String, List<Sent>> validByBlock(List<Sent> history) {
        return history.stream()
                .filter(Sent::valid)
                .collect(Collectors.groupingBy(Sent::block, TreeMap::new, Collectors.toList()));
    }

    private List<List<?>> rows(DatasetManifest manifest, Table table) {
        String path = DatasetName.of(manifest.block()) + "/"
                + manifest.tables().get(table).table().path();
        return rowsByFile.computeIfAbsent(ByteBuffer.wrap(store.bytes(path)), file -> read(store.bytes(path)));
    }

    private static List<List<?>> read(byte[] file) {
        List<List<?>> rows = new ArrayList<>();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowFileReader reader =
                        new ArrowFileReader(new ByteArrayReadableSeekableByteChannel(file), allocator)) {
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            while (reader.loadNextBatch()) {
                for (int row = 0; row < batch.getRowCount(); row++) {
                    List<Object> values = new ArrayList<>();
                    for (FieldVector column : batch.getFieldVectors()) {
                        values.add(plain(column.getObject(row)));
                    }
                    rows.add(values);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private static Object plain(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Output::plain).toList();
        }
        return value instanceof Text ? value.toString() : value;
    }

    private static DatasetManifest parse(byte[] bytes) {
        try {
            return ManifestReader.read(bytes);
        } catch (ManifestException e) {
            throw new AssertionError(e);
        }
    }
}
