package byline.serdes.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.Records;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Utf8Test {
    @Test
    void validityAgreesWithTheJdksDecoderWhereverTheTextLies() {
        Random random = new Random(1);
        byte[] edges = Records.hex("41 41 41 41 7f 80 8f 90 9f a0 bf c0 c1 c2 df e0 e1 ed ef f0 f1 f4 f5 ff");
        int valid = 0;
        for (int round = 0; round < 200_000; round++) {
            byte[] bytes = new byte[random.nextInt(24) + 1];
            int start = random.nextInt(bytes.length);
            int end = start + random.nextInt(bytes.length - start + 1);
            int odd = random.nextInt(bytes.length);
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = i >= odd && i < odd + 4 ? edges[random.nextInt(edges.length)] : (byte) 'a';
            }
            boolean expected = Arrays.equals(
                    new String(bytes, start, end - start, UTF_8).getBytes(UTF_8),
                    Arrays.copyOfRange(bytes, start, end));
            assertThat(Utf8.isValid(bytes, start, end)).isEqualTo(expected);
            valid += expected ? 1 : 0;
        }
        assertThat(valid).isBetween(20_000, 180_000);
    }

    @Test
    void blankIsExactlyWhatPythonStrips() {
        int[] blank = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(codePoint -> {
                    byte[] bytes = Character.toString(codePoint).getBytes(UTF_8);
                    return Utf8.isBlank(bytes, 0, bytes.length);
                })
                .toArray();

        assertThat(blank)
                .containsExactly(
                        9, 10, 11, 12, 13, 28, 29, 30, 31, 32, 0x85, 0xa0, 0x1680, 0x2000, 0x2001, 0x2002, 0x2003,
                        0x2004, 0x2005, 0x2006, 0x2007, 0x2008, 0x2009, 0x200a, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000);
    }

    @Test
    void shownTextCannotBreakALineOrSteerATerminal() {
        assertThat(Utf8.show("a\n\u001b[2J\"\u2028é")).isEqualTo("\"a\\u000a\\u001b[2J\\\"\\u2028é\"");
    }
}
