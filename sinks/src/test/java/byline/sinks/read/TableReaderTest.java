package byline.sinks.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.store.Content;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @EnumSource(names = {"SIGNATURES", "PAPERS", "PAPER_AUTHORS", "SPECTER2"})
    void readsWhatArrowsOwnWriterWrote(Table table) throws IOException {
        List<List<Object>> rows = SampleBlock.quill().rows(table);
        Samples.writeArrow(dir.resolve("in"), table.schema(3), rows);

        assertThat(Samples.rows(copy(table, dir.resolve("in")))).isEqualTo(rows);
    }

    @Test
    void findsColumnsByNamePastOthersAndTakesADispensableOneAsNull() throws IOException {
        List<Field> papers = Table.PAPERS.schema(0).getFields();
        Field extra = Table.SIGNATURES.schema(0).findField("author_affiliations");
        Schema schema = new Schema(List.of(extra, papers.get(4), papers.get(3), papers.get(1), papers.get(0)));
        Samples.writeArrow(
                dir.resolve("in"), schema, List.of(List.of(List.of("x"), "Journal", "Venue", "Title", "p1")));

        assertThat(Samples.rows(copy(Table.PAPERS, dir.resolve("in"))))
                .containsExactly(Arrays.asList("p1", "Title", null, "Venue", "Journal", null, null, null));
    }

    @ParameterizedTest
    @EnumSource(names = {"SIGNATURES", "PAPERS", "SPECTER2"})
    void damageAtAnyByteGivesRowsOrAMessageAndNothingElse(Table table) throws IOException {
        Path file = dir.resolve("in");
        Samples.writeArrow(file, table.schema(3), SampleBlock.quill().rows(table));
        byte[] sound = Files.readAllBytes(file);
        TableWriter writer = new TableWriter(table, 3);
        int refused = 0;
        for (int at = 0; at < sound.length; at++) {
            for (int value : new int[] {0x00, 0x7f, 0xff}) {
                byte[] damaged = sound.clone();
                damaged[at] = (byte) value;
                try {
                    TableReader reader = new TableReader(table, new OpenFile("damaged.arrow", damaged));
                    writer.begin(() -> dir.resolve("spill"));
                    reader.forEachRow(row -> reader.copyRow(row, writer));
                } catch (BundleException e) {
                    assertThat(e).hasMessageStartingWith("damaged.arrow");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(sound.length / 4);
    }

    @Test
    void aFileCutShortAnywhereIsRefused() throws IOException {
        Samples.writeArrow(
                dir.resolve("in"), Table.PAPERS.schema(0), SampleBlock.quill().rows(Table.PAPERS));
        byte[] sound = Files.readAllBytes(dir.resolve("in"));

        for (int length = 0; length < sound.length; length++) {
            OpenFile cut = new OpenFile("cut.arrow", Arrays.copyOf(sound, length));
            assertThatThrownBy(() -> new TableReader(Table.PAPERS, cut)).isInstanceOf(BundleException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ff", "c3", "61e69d", "f09f98", "80", "c080", "eda080", "f4908080"})
    void textThatIsNotUtf8IsNamedByItsRow(String hex) {
        SampleBlock block = SampleBlock.vellum()
                .add(Table.PAPER_AUTHORS, "p9", 2L, HexFormat.of().parseHex(hex));
        Path file = Samples.file(Samples.publish(dir, block).resolve("b_vellum"), "paper_authors");

        assertThatThrownBy(() -> copy(Table.PAPER_AUTHORS, file))
                .hasMessageEndingWith("row 2: author_name is not valid UTF-8");
    }

    @Test
    void keysKeepTheirNumbersAsTheSetGrows() {
        Keys keys = new Keys();
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            texts.add("é".repeat(i % 3) + i);
            assertThat(keys.add(texts.get(i))).isEqualTo(i);
        }
        for (int i = 0; i < texts.size(); i++) {
            assertThat(List.of(keys.find(texts.get(i)), ~keys.add(texts.get(i))))
                    .containsOnly(i);
            assertThat(keys.text(i)).isEqualTo(texts.get(i));
        }
        assertThat(keys.find("5000")).isEqualTo(Keys.ABSENT);
    }

    private Path copy(Table table, Path from) throws IOException {
        try (OpenFile file = OpenFile.local(from)) {
            TableReader reader = new TableReader(table, file);
            TableWriter writer = new TableWriter(table, reader.dimension());
            writer.begin(() -> dir.resolve("spill"));
            reader.forEachRow(row -> reader.copyRow(row, writer));
            writer.end();
            byte[] bytes = new byte[(int) writer.spool().size()];
            ((Content.InMemory) writer.spool().take()).bytes().get(bytes);
            return Files.write(dir.resolve("out"), bytes);
        }
    }
}
