package byline.sinks.read;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.Commits;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Lineage;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.Text;

/** Makes bundles for tests, as Byline does and as another producer would, and reads files with Arrow's own reader. */
public final class Samples {
    public static final ObjectMapper JSON = new ObjectMapper();
    public static final Embeddings SPECTER2 = new Embeddings(List.of(Table.SPECTER2), 3);

    private static final Random FOLDERS = new Random(1);

    private Samples() {}

    /** Publishes blocks into a live bundle that has no root manifest. */
    public static Path publish(Path root, SampleBlock... blocks) {
        return publish(root, SPECTER2, blocks);
    }

    public static Path publish(Path root, Embeddings embeddings, SampleBlock... blocks) {
        var policy = new BlockCommitter.Policy(
                new Lineage(List.of(new Lineage.Topic("events", "id")), embeddings), Duration.ofHours(1), null, false);
        try (ObjectStore store = new LocalStore(root)) {
            var committer = new BlockCommitter(store, policy, Clock.systemUTC(), FOLDERS::nextLong);
            Stream.of(blocks).map(committer::publish).toList().forEach(Commits::await);
        }
        return root;
    }

    /** A 0.51 dataset as a plain Arrow program writes it: the required fields, one batch a table, and no index. */
    public static Path foreign(Path folder, SampleBlock block) {
        ObjectNode manifest = JSON.createObjectNode()
                .put("schema", "feature_block_arrow_v2")
                .put("dataset", folder.getFileName().toString())
                .put("signature_count", block.rows(Table.SIGNATURES).size())
                .put("paper_count", block.rows(Table.PAPERS).size())
                .put("name_tuples", "default packaged filtered aliases");
        ObjectNode paths = manifest.putObject("paths");
        for (Table table : Table.values()) {
            if (table != Table.SPECTER && !block.rows(table).isEmpty()) {
                paths.put(table == Table.SPECTER2 ? "specter" : table.key(), table.fileName());
                writeArrow(folder.resolve(table.fileName()), table.schema(3), block.rows(table));
            }
        }
        write(folder.resolve("manifest.json"), manifest.toString());
        return folder;
    }

    public static Path nameCounts(Path folder, Format format) {
        ObjectNode manifest = format == Format.S2AND_1
                ? JSON.createObjectNode().put("kind", "s2and_name_counts").put("format_version", 1)
                : JSON.createObjectNode().put("schema_version", "name_counts_index_v1");
        ObjectNode files = manifest.putObject("files");
        for (String table : List.of("first", "last", "first_last", "last_first_initial")) {
            String path = (format == Format.S2AND_1 ? "" : "generations/gen-0a/") + table + ".bin";
            byte[] content = bytes(write(folder.resolve(path), "S2NCI001" + table));
            if (format == Format.S2AND_1) {
                files.putObject(table).put("byte_count", content.length).put("sha256", Sha256.of(content));
            } else {
                files.putObject(table).put("path", path);
            }
        }
        write(folder.resolve("manifest.json"), manifest.toString());
        return folder;
    }

    public static ObjectNode json(Path file) {
        return unchecked(() -> (ObjectNode) JSON.readTree(file.toFile()));
    }

    public static void editManifest(Path folder, Consumer<ObjectNode> edit) {
        ObjectNode manifest = json(folder.resolve("manifest.json"));
        edit.accept(manifest);
        write(folder.resolve("manifest.json"), manifest.toString());
    }

    /** The file that a dataset's manifest lists under a path key. */
    public static Path file(Path dataset, String key) {
        return dataset.resolve(json(dataset.resolve("manifest.json"))
                .required("paths")
                .required(key)
                .asText());
    }

    public static Path write(Path file, String text) {
        return unchecked(() ->
                Files.writeString(Files.createDirectories(file.getParent()).resolve(file), text));
    }

    public static byte[] bytes(Path file) {
        return unchecked(() -> Files.readAllBytes(file));
    }

    public static void editBytes(Path file, UnaryOperator<byte[]> edit) {
        unchecked(() -> Files.write(file, edit.apply(bytes(file))));
    }

    public static void flipByte(Path file, int position) {
        editBytes(file, bytes -> {
            bytes[position < 0 ? bytes.length + position : position] ^= 1;
            return bytes;
        });
    }

    public static void delete(Path file) {
        unchecked(() -> Files.deleteIfExists(file));
    }

    /** The digest of every file below a folder. */
    public static Map<String, String> contents(Path folder) {
        return unchecked(() -> {
            try (Stream<Path> files = Files.walk(folder)) {
                Map<String, String> digests = new TreeMap<>();
                files.filter(Files::isRegularFile)
                        .forEach(file -> digests.put(folder.relativize(file).toString(), Sha256.of(bytes(file))));
                return digests;
            }
        });
    }

    public static List<List<Object>> rows(Path file) {
        return batches(file).stream().flatMap(List::stream).toList();
    }

    public static List<List<List<Object>>> batches(Path file) {
        return unchecked(() -> {
            try (var allocator = new RootAllocator();
                    var reader = new ArrowFileReader(FileChannel.open(file), allocator)) {
                List<List<List<Object>>> batches = new ArrayList<>();
                while (reader.loadNextBatch()) {
                    VectorSchemaRoot root = reader.getVectorSchemaRoot();
                    List<List<Object>> rows = new ArrayList<>();
                    for (int i = 0; i < root.getRowCount(); i++) {
                        int row = i;
                        rows.add(root.getFieldVectors().stream()
                                .map(vector -> plain(vector.getObject(row)))
                                .toList());
                    }
                    batches.add(rows);
                }
                return batches;
            }
        });
    }

    private static Object plain(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Samples::plain).toList();
        }
        return value instanceof Text text ? text.toString() : value;
    }

    public static void writeArrow(Path file, Schema schema, List<List<Object>> rows) {
        unchecked(() -> {
            Files.createDirectories(file.getParent());
            try (var allocator = new RootAllocator();
                    var root = VectorSchemaRoot.create(schema, allocator);
                    var writer =
                            new ArrowFileWriter(root, null, FileChannel.open(file, CREATE, WRITE, TRUNCATE_EXISTING))) {
                root.allocateNew();
                for (int row = 0; row < rows.size(); row++) {
                    for (int column = 0; column < schema.getFields().size(); column++) {
                        set(root.getVector(column), row, rows.get(row).get(column));
                    }
                }
                root.setRowCount(rows.size());
                writer.writeBatch();
                return file;
            }
        });
    }

    private static void set(FieldVector vector, int row, Object value) {
        if (value == null) {
            vector.setNull(row);
        } else if (vector instanceof VarCharVector texts) {
            texts.setSafe(row, new Text((String) value));
        } else if (vector instanceof BigIntVector longs) {
            longs.setSafe(row, (Long) value);
        } else if (vector instanceof IntVector ints) {
            ints.setSafe(row, Math.toIntExact((Long) value));
        } else if (vector instanceof BitVector bits) {
            bits.setSafe(row, (Boolean) value ? 1 : 0);
        } else if (vector instanceof Float4Vector floats) {
            floats.setSafe(row, (Float) value);
        } else if (vector instanceof Float8Vector doubles) {
            doubles.setSafe(row, (Double) value);
        } else if (vector instanceof ListVector list) {
            setItems(list.getDataVector(), list.startNewValue(row), (List<?>) value);
            list.endValue(row, ((List<?>) value).size());
        } else {
            FixedSizeListVector list = (FixedSizeListVector) vector;
            setItems(list.getDataVector(), list.startNewValue(row), (List<?>) value);
        }
    }

    private static void setItems(FieldVector items, int first, List<?> values) {
        for (int i = 0; i < values.size(); i++) {
            set(items, first + i, values.get(i));
        }
    }

    private interface Io<T> {
        T run() throws IOException;
    }

    private static <T> T unchecked(Io<T> io) {
        try {
            return io.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
