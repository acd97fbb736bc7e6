package byline.topology.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.EventType;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.topology.model.Application;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.Test;

class DeadLetterTest extends OnADriver {
    private static final byte[] KEY = BLOCK.getBytes(UTF_8);

    @Test
    void aBadRecordIsPassedOnAsReceivedWithItsReasonAndOriginAndTheStreamGoesOn() {
        byte[] value = Application.encode(PaperEvent.vector("p1", PaperPart.SPECTER2, new float[] {1, 2}));
        var headers = new RecordHeaders().add("trace", "t-1".getBytes(UTF_8));
        driver.send(EventType.PAPER, 3, 41, new TestRecord<>(KEY, value, headers, 1234L));
        driver.send(BLOCK, mention(1));
        driver.settle();

        assertThat(driver.takeDeadLetters()).singleElement().satisfies(letter -> {
            assertThat(letter.key()).isEqualTo(KEY);
            assertThat(letter.value()).isEqualTo(value);
            assertThat(header(letter, DeadLetter.REASON)).contains("embedding", "2");
            assertThat(header(letter, DeadLetter.TOPIC)).isEqualTo("test.papers");
            assertThat(header(letter, DeadLetter.PARTITION)).isEqualTo("3");
            assertThat(header(letter, DeadLetter.OFFSET)).isEqualTo("41");
            assertThat(header(letter, DeadLetter.TIMESTAMP)).isEqualTo("1234");
            assertThat(header(letter, "trace")).isEqualTo("t-1");
            assertThat(letter.headers().lastHeader(DeadLetter.CUT_SHORT)).isNull();
        });
        driver.output.assertMatches(driver.history);
    }

    @Test
    void aRecordThatWouldNotFitIsCutShort() {
        driver.send(EventType.SIGNATURE, 0, 0, new TestRecord<>(KEY, new byte[3 << 20]));

        assertThat(driver.takeDeadLetters()).singleElement().satisfies(letter -> {
            assertThat(letter.value().length).isBetween(1_000_000, 1_040_000);
            assertThat(header(letter, DeadLetter.CUT_SHORT)).isEqualTo("true");
        });
    }

    @Test
    void recordsWithoutAKeyOrAValueAreDeadLettersToo() {
        driver.send(EventType.SIGNATURE, 0, 0, new TestRecord<>(null, Application.encode(signature(1))));
        driver.send(EventType.SIGNATURE, 0, 1, new TestRecord<>(KEY, null));
        driver.settle();

        assertThat(driver.takeDeadLetters())
                .satisfiesExactly(
                        letter -> assertThat(header(letter, DeadLetter.REASON)).contains("key"),
                        letter -> assertThat(header(letter, DeadLetter.REASON)).contains("value"));
        assertThat(driver.output.has(BLOCK)).isFalse();
    }

    private static String header(TestRecord<byte[], byte[]> letter, String name) {
        return new String(letter.headers().lastHeader(name).value(), UTF_8);
    }
}
