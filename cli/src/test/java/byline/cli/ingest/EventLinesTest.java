package byline.cli.ingest;

import static byline.cli.ingest.Sent.in;
import static byline.cli.ingest.Sent.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.event.Event;
import byline.serdes.event.JsonLines;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SignatureEvent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventLinesTest {
    private static final String CLEAN = """
            {'block':'z ö','type':'signature','signature_id':'s','paper_id':'9007199254740993','author_position':3,'author_last':'😀'}
            {'block':'z ö','type':'paper','paper_id':'7','part':'SPECTER2','version':2,'embedding':[0.5,-1]}
            {'block':'z ö','type':'seed','signature_id':'s','kind':'ALTERED','deleted':true}
            """;
    private static final List<Sent.Keyed> EVENTS = List.of(
            in(
                    "z ö",
                    SignatureEvent.builder("s", "9007199254740993", 3)
                            .name(null, null, "😀")
                            .build()),
            in(
                    "z ö",
                    PaperEvent.vector("7", PaperPart.SPECTER2, new float[] {0.5f, -1})
                            .withVersion(2L)),
            in("z ö", SeedEvent.altered("s").asDelete()));
    private static final String GOOD = "{'block':'b','type':'seed','signature_id':'s','cluster_id':'c'}\n";

    @Test
    void aFileGivesTheSameEventsHoweverItWasSaved() throws IOException {
        String marked = "\ufeff" + CLEAN.replace('\'', '"');
        List<byte[]> files = List.of(
                json(CLEAN),
                json(CLEAN.strip()),
                json("\n \n" + CLEAN.replace("\n", "\r\n\r\n")),
                json(CLEAN.replace("\n", "\r")),
                marked.getBytes(UTF_8),
                marked.getBytes(StandardCharsets.UTF_16LE),
                marked.getBytes(StandardCharsets.UTF_16BE),
                gzip(marked.getBytes(StandardCharsets.UTF_16LE)),
                json(CLEAN.replace(",", ",\n  ")),
                json("[" + CLEAN.strip().replace("\n", ",") + "]"),
                json(CLEAN.replace("'type':'seed'", "'Type':'SEED'")
                        .replace("ALTERED", "altered")
                        .replace("paper_id", "Paper ID")),
                json(CLEAN.replace(":3,", ":'3',")
                        .replace(":2,", ":2.0,")
                        .replace("true", "'True'")
                        .replace("-1]", "'-1']")),
                json(CLEAN.replace("'9007199254740993'", "9007199254740993").replace("'7'", "7.0")),
                json(CLEAN.replace("'kind'", "'title':null,'year':NaN,'version':'','kind'")));
        for (byte[] file : files) {
            Sent sent = Sent.fromInput(file);
            assertThat(sent.problems()).isEmpty();
            assertThat(sent.events()).isEqualTo(EVENTS);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'block':'b','type':'seed','signature_id':'s','clutser_id':'c'} | unknown field 'clutser_id'; the fields are
            {'block':'b','type':'seed','signatur_id':'s'}                   | signature_id is missing; there are 'signatur_id'
            {'block':'b','type':'claim'}                                    | type is not one of [SIGNATURE, PAPER, SEED]: 'claim'
            {'type':'seed'}                                                 | block is missing
            {'block':' ','type':'paper','paper_id':'p'}                     | key (the block) is blank
            {'block':'b','type':'paper','paper_id':'p','year':20.5}         | year is not a whole number of at most 64 bits: 20.5
            {'block':'b','type':'paper','paper_id':'p','year':1e999999999}  | year is not a whole number
            {'block':'b','type':'paper','paper_id':'p','year':'2,020'}      | year is not a number: '2,020'
            {'block':'b','type':'paper','paper_id':1.372835708082852e18}    | paper_id was written as a float
            {'block':'b','type':'paper','paper_id':'p','Paper_ID':'q'}      | the field 'Paper_ID' is given twice
            {'block':'b','type':'paper','paper_id':'p','title':'\\ud800'}   | title holds half of a surrogate pair
            {'block':'b','type':'paper','paper_id':'p','authors':['A']}     | authors is not an object: 'A'
            {'block':'b','type':'paper','paper_id':'p','embedding':[1,2]}   | embedding needs a line of its own
            {'block':'b','type':'paper','paper_id':'p','part':'specter2','embedding':[1,NaN]}  | embedding holds a value that is not finite
            {'block':'b','type':'paper','paper_id':'p','part':'specter2','embedding':[1,null]} | embedding[1] is not a number: null
            {'block':'b','type':'seed',                                     | not valid JSON
            17                                                              | the entry is not an object: 17
            """)
    void aBadLineIsNamedWithItsFieldAndTheOthersAreSent(String line, String problem) throws IOException {
        Sent second = Sent.fromInput(json(GOOD + line + "\n" + GOOD));
        Sent first = Sent.fromInput(json(line + "\n" + GOOD + GOOD));

        assertThat(second.problems())
                .singleElement()
                .asString()
                .startsWith("standard input:2: " + problem.replace('\'', '"'));
        assertThat(first.problems())
                .singleElement()
                .asString()
                .startsWith("standard input:1: " + problem.replace('\'', '"'));
        assertThat(List.of(first, second))
                .allSatisfy(sent -> assertThat(sent.events()).hasSize(2));
    }

    @Test
    void orderAndLineNumbersHoldAcrossChunksAndOverlongLines(@TempDir Path folder) throws IOException {
        StringBuilder text = new StringBuilder();
        for (int line = 1; line <= 30_000; line++) {
            String name =
                    line == 20_000 ? "x".repeat(LineChunks.MAX_LINE_BYTES + 100) : line == 25_000 ? "" : "s" + line;
            text.append(GOOD.replace("'s'", "'" + name + "'"));
        }
        Path file = Files.write(folder.resolve("events.jsonl"), json(text.toString()));

        Sent sent = Sent.from(file);

        assertThat(sent.problems())
                .containsExactly(
                        file + ":20000: the line is over 16 MiB", file + ":25000: signature_id is blank: \"\"");
        assertThat(sent.events())
                .isEqualTo(IntStream.rangeClosed(1, 30_000)
                        .filter(line -> line != 20_000 && line != 25_000)
                        .mapToObj(line -> in("b", SeedEvent.assignment("s" + line, "c")))
                        .toList());
    }

    @Test
    void textInAnotherEncodingAndACutArchiveAreReportedRatherThanMisread() throws IOException {
        byte[] latin1 = (GOOD + GOOD.replace("'s'", "'é'")).replace('\'', '"').getBytes(StandardCharsets.ISO_8859_1);
        byte[] archive = gzip(json(GOOD.repeat(5_000)));

        assertThat(Sent.fromInput(latin1).problems())
                .singleElement()
                .asString()
                .startsWith("standard input:2: the line is not valid UTF-8");
        assertThat(Sent.fromInput(Arrays.copyOf(archive, archive.length - 20)).problems())
                .singleElement()
                .asString()
                .endsWith("the rest was not read");
    }

    @Test
    void whatJsonLinesWritesIsReadBack() throws IOException {
        Event paper = PaperEvent.metadata("p")
                .title("\"T\"\n")
                .hasAbstract(true)
                .venue("")
                .journalName("J")
                .year(-1)
                .language("en", false)
                .author(4, "A")
                .build();
        Event signature = SignatureEvent.builder("s", "p", 0)
                .name("F", "M", "L")
                .suffix("S")
                .affiliations(List.of("A"))
                .orcid("O")
                .email("E")
                .sourceAuthorIds(List.of("I"))
                .build();
        for (Event event :
                List.of(paper, signature, SeedEvent.exclusion("a", "b").withVersion(Long.MAX_VALUE))) {
            assertThat(Sent.fromInput(JsonLines.format("b", event).getBytes(UTF_8))
                            .events())
                    .containsExactly(in("b", event));
        }
    }

    @Test
    void damagedLinesNeverCrashTheReader() throws IOException {
        Random random = new Random(1);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(json(GOOD));
        byte[] noise = json("{}[],:'\\0.e-é\0 ");
        for (int round = 0; round < 3_000; round++) {
            byte[] lines = json(CLEAN.replace("'part'", " ".repeat(250) + "'part'"));
            for (int hit = 0; hit < 3; hit++) {
                lines[random.nextInt(lines.length)] = noise[random.nextInt(noise.length)];
            }
            file.write(lines);
        }

        Sent sent = Sent.fromInput(file.toByteArray());

        assertThat(sent.events()).hasSizeGreaterThan(1_000);
        assertThat(sent.problems())
                .hasSizeGreaterThan(1_000)
                .allMatch(problem -> problem.matches("standard input:\\d+: .+"));
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }
}
