package byline.sinks.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.read.SampleBlock;
import byline.sinks.read.Samples;
import byline.sinks.store.Content;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TableWriterTest {
    private static final List<String> TEXTS = List.of("", "a", "é李", "😀", " padded ", "x".repeat(70));

    @TempDir
    Path dir;

    private final Random random = new Random(11);
    private int files;

    @ParameterizedTest
    @EnumSource
    void arrowsOwnReaderGetsBackEveryValueNullAndListFromAReusedWriter(Table table) throws IOException {
        TableWriter writer = new TableWriter(table, 3);
        for (int count : new int[] {70, 1, 8, 9, 64}) {
            List<List<Object>> rows =
                    Stream.generate(() -> randomRow(table)).limit(count).toList();

            assertThat(Samples.rows(write(writer, rows))).isEqualTo(rows);
        }
    }

    @Test
    void aBatchEndsAtTheTablesRowLimit() throws IOException {
        TableWriter writer = new TableWriter(Table.SPECTER2, 3);
        List<List<Object>> rows = Stream.generate(() -> randomRow(Table.SPECTER2))
                .limit(2 * 2_048 + 1)
                .toList();

        assertThat(Samples.batches(write(writer, rows))).extracting(List::size).containsExactly(2_048, 2_048, 1);
        assertThat(Samples.batches(write(writer, rows.subList(0, 2_048)))).hasSize(1);
    }

    @Test
    void aBatchEndsAtEightMebibytesAndALargeFileSpillsWithItsDigestAndFingerprint() throws IOException {
        String name = "n".repeat(900_000);
        List<List<Object>> rows = IntStream.range(0, 12)
                .mapToObj(i -> List.<Object>of("p", (long) i, name))
                .toList();

        assertThat(Samples.batches(write(new TableWriter(Table.PAPER_AUTHORS, 0), rows)))
                .extracting(List::size)
                .containsExactly(10, 2);
    }

    @Test
    void anEmptyTableHasNoBatchAndItsIndexIsAHeader() throws IOException {
        TableWriter writer = new TableWriter(Table.SIGNATURES, 0);
        assertThat(Samples.batches(write(writer, List.of()))).isEmpty();

        ByteArrayOutputStream index = new ByteArrayOutputStream();
        writer.writeIndex(BatchIndex.Format.S2ABI002, index::write);
        assertThat(index.size()).isEqualTo(40);
    }

    @Test
    void theSameRowsGiveTheSameBytesWhateverTheWriterHeldBefore() throws IOException {
        List<List<Object>> rows = SampleBlock.quill().rows(Table.SIGNATURES);
        TableWriter used = new TableWriter(Table.SIGNATURES, 0);
        write(
                used,
                Stream.generate(() -> randomRow(Table.SIGNATURES)).limit(100).toList());
        used.begin(() -> dir.resolve("abandoned"));
        used.text("half a row");
        assertThatThrownBy(used::end).hasMessageContaining("incomplete");

        assertThat(write(used, rows)).hasSameBinaryContentAs(write(new TableWriter(Table.SIGNATURES, 0), rows));
    }

    /** Also holds the spool's digest and fingerprint against the bytes that come out. */
    private Path write(TableWriter writer, List<List<Object>> rows) throws IOException {
        Path file = dir.resolve(files++ + ".arrow");
        writer.begin(() -> file);
        rows.forEach(row -> SampleBlock.write(row, writer));
        assertThat(writer.end().rows()).isEqualTo(rows.size());
        String sha256 = writer.spool().finish();
        long fingerprint = writer.spool().fingerprint();
        if (writer.spool().take() instanceof Content.InMemory small) {
            Files.write(file, Arrays.copyOf(small.bytes().array(), small.bytes().limit()));
        }
        byte[] bytes = Files.readAllBytes(file);
        assertThat(sha256).isEqualTo(Sha256.of(bytes));
        assertThat(fingerprint).isEqualTo(Fnv1a.update(Fnv1a.startFingerprint(bytes.length), bytes, 0, bytes.length));
        return file;
    }

    private List<Object> randomRow(Table table) {
        List<Object> row = new ArrayList<>();
        for (Column column : table.columns()) {
            row.add(!column.required() && random.nextInt(3) == 0 ? null : randomValue(column.type()));
        }
        return row;
    }

    private Object randomValue(Column.Type type) {
        return switch (type) {
            case TEXT -> TEXTS.get(random.nextInt(TEXTS.size()));
            case TEXT_LIST ->
                Stream.generate(() -> randomValue(Column.Type.TEXT))
                        .limit(random.nextInt(4))
                        .toList();
            case INT64 -> random.nextLong();
            case BOOLEAN -> random.nextBoolean();
            case VECTOR -> List.of(random.nextFloat(), -0f, Float.MIN_VALUE);
        };
    }
}
