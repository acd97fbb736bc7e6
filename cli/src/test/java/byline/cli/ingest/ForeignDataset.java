package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.sinks.table.Table;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowFileWriter;

/** A 0.51 dataset as another producer would write it: with Arrow's own writer, here one row to a batch. */
final class ForeignDataset {
    private final Path folder;
    private final List<String> paths = new ArrayList<>();

    ForeignDataset(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
    }

    /** Signatures of one block, which all cite paper p. */
    ForeignDataset signatures(String block, String... ids) throws IOException {
        return table(
                Table.SIGNATURES,
                Stream.of(ids)
                        .map(id -> row(id, "p", null, null, null, null, null, null, 0L, block))
                        .toArray(Object[][]::new));
    }

    /** Cells that a row leaves off are null. */
    static Object[] row(Object... cells) {
        return cells;
    }

    ForeignDataset table(Table table, Object[]... rows) throws IOException {
        try (RootAllocator memory = new RootAllocator();
                VectorSchemaRoot batch = VectorSchemaRoot.create(table.schema(2), memory);
                ArrowFileWriter writer = new ArrowFileWriter(
                        batch, null, Channels.newChannel(Files.newOutputStream(folder.resolve(table.fileName()))))) {
            writer.start();
            for (Object[] row : rows) {
                batch.allocateNew();
                for (int column = 0; column < row.length; column++) {
                    set(batch.getVector(column), row[column]);
                }
                batch.setRowCount(1);
                writer.writeBatch();
            }
        }
        paths.add("'" + table.key() + "':'" + table.fileName() + "'");
        Files.write(
                folder.resolve("manifest.json"),
                Sent.json("{'schema':'feature_block_arrow_v2','paths':{" + String.join(",", paths) + "}}"));
        return this;
    }

    private static void set(FieldVector cells, Object value) {
        if (value instanceof String text && cells instanceof ListVector list) {
            list.startNewValue(0);
            set(list.getDataVector(), text);
            list.endValue(0, 1);
        } else if (value instanceof String text) {
            ((VarCharVector) cells).setSafe(0, text.getBytes(UTF_8));
        } else if (value instanceof Long number) {
            ((BigIntVector) cells).setSafe(0, number);
        } else if (value instanceof Boolean truth) {
            ((BitVector) cells).setSafe(0, truth ? 1 : 0);
        } else if (value instanceof float[] floats) {
            FixedSizeListVector vectors = (FixedSizeListVector) cells;
            vectors.setNotNull(0);
            IntStream.range(0, floats.length)
                    .forEach(i -> ((Float4Vector) vectors.getDataVector()).setSafe(i, floats[i]));
        }
    }
}
