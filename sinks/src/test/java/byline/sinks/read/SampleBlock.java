package byline.sinks.read;

import byline.sinks.commit.BlockContent;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Coverage;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A block whose rows a test sets freely, right or wrong. A vector is a list of floats. */
public final class SampleBlock implements BlockContent {
    private final String block;
    private final Map<Table, List<List<Object>>> tables = new EnumMap<>(Table.class);
    private long changes;

    public SampleBlock(String block) {
        this.block = block;
        for (Table table : Table.values()) {
            if (table != Table.SPECTER) {
                tables.put(table, new ArrayList<>());
            }
        }
    }

    /** Signatures s1 to s4 on the papers p1 to p3, of which p3 has no vector, and a row in each seed table. */
    public static SampleBlock quill() {
        return new SampleBlock("a quill")
                .paper("p1")
                .paper("p2")
                .paper("p3")
                .signature("s1", "p1")
                .signature("s2", "p2")
                .signature("s3", "p3")
                .signature("s4", "p3")
                .add(Table.SPECTER2, "p1", List.of(1f, 2f, 3f))
                .add(Table.SPECTER2, "p2", List.of(4f, 5f, 6f))
                .add(Table.CLUSTER_SEEDS, "s1", "c1")
                .add(Table.CLUSTER_SEEDS, "s2", "c2")
                .add(Table.CLUSTER_SEED_DISALLOWS, "s1", "s3")
                .add(Table.ALTERED_CLUSTER_SIGNATURES, "s1")
                .add(Table.PROFILE_EXCLUSIONS, "s2", "s4");
    }

    /** One unseeded signature, on a paper of its own. */
    public static SampleBlock vellum() {
        return new SampleBlock("b vellum").paper("p9").signature("s9", "p9");
    }

    public SampleBlock paper(String id) {
        return add(Table.PAPERS, id, "On ink " + id, "", null, null, 2020L, "en", true)
                .add(Table.PAPER_AUTHORS, id, 0L, "Ada Quill")
                .add(Table.PAPER_AUTHORS, id, 1L, "Béa 李");
    }

    public SampleBlock signature(String id, String paper) {
        return add(
                Table.SIGNATURES,
                id,
                paper,
                "Ada",
                null,
                "Quill",
                null,
                List.of("Inkwell", "Élan"),
                null,
                0L,
                block,
                null,
                List.of());
    }

    public SampleBlock add(Table table, Object... row) {
        rows(table).add(Arrays.asList(row));
        return this;
    }

    public SampleBlock set(Table table, int row, String column, Object value) {
        rows(table)
                .get(row)
                .set(
                        table.columns().stream()
                                .map(declared -> declared.name())
                                .toList()
                                .indexOf(column),
                        value);
        return this;
    }

    /** A table's rows, to read or to change. */
    public List<List<Object>> rows(Table table) {
        changes++;
        return tables.computeIfAbsent(table, any -> new ArrayList<>());
    }

    @Override
    public String block() {
        return block;
    }

    @Override
    public Coverage coverage() {
        return new Coverage(List.of(new Coverage.Span(0, 0, 0, changes)));
    }

    @Override
    public Set<Table> changedSince(Coverage earlier) {
        return EnumSet.allOf(Table.class);
    }

    @Override
    public void write(Set<Table> wanted, TableSink sink) {
        tables.forEach((table, rows) -> {
            TableWriter writer = sink.begin(table);
            rows.forEach(row -> write(row, writer));
            sink.end(writer);
        });
    }

    public static void write(List<Object> row, TableWriter writer) {
        for (Object value : row) {
            switch (value) {
                case Long number -> writer.int64(number);
                case Boolean flag -> writer.bool(flag);
                case List<?> floats
                when writer.table().isEmbedding() -> {
                    ByteBuffer bytes =
                            ByteBuffer.allocate(floats.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
                    floats.forEach(item -> bytes.putFloat((Float) item));
                    writer.vector(bytes.array(), 0, bytes.capacity());
                }
                case List<?> texts -> {
                    for (Object text : texts) {
                        byte[] utf8 = ((String) text).getBytes(StandardCharsets.UTF_8);
                        writer.item(utf8, 0, utf8.length);
                    }
                    writer.endList();
                }
                case byte[] raw -> writer.text(raw);
                case null, default -> writer.text((String) value);
            }
        }
    }
}
