package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorLineTest {
    private final Random random = new Random(1);

    @Test
    void everyNumberGivesTheFloatOfItsDouble() {
        for (int round = 0; round < 100; round++) {
            List<String> numbers = Stream.generate(this::number).limit(1_000).toList();
            String separator = round % 2 == 0 ? "," : ", ";

            VectorLine line = scan("{\"a\": 1, \"embedding\": [" + String.join(separator, numbers) + "], \"z\": 2}");

            assertThat(line.rest()).asString(UTF_8).isEqualTo("{\"a\": 1, \"embedding\": [], \"z\": 2}");
            int[] expected = numbers.stream()
                    .mapToInt(number -> Float.floatToRawIntBits((float) Double.parseDouble(number)))
                    .toArray();
            assertThat(IntStream.range(0, line.embedding().length)
                            .map(i -> Float.floatToRawIntBits(line.embedding()[i]))
                            .toArray())
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"NaN]}", "\"1\"]}", "]}", "0.5", "0.5,", "0.5 0.5]}", "0.5.5]}", "[0.5]]}", "-]}", "0.5é]}"})
    void anythingUnusualIsLeftToTheParser(String ending) {
        assertThat(scan("{\"embedding\":[" + "0.25,".repeat(100) + ending)).isNull();
    }

    @Test
    void theKeyWithinATitleIsOnlyText() {
        assertThat(scan("{\"title\":\"\\\"embedding\\\":[" + "0.25,".repeat(100) + "1]\"}"))
                .isNull();
    }

    private String number() {
        float value = (float) (random.nextGaussian() * Math.pow(10, -random.nextInt(6)));
        BigDecimal halfway = new BigDecimal(((double) value + Math.nextUp(value)) / 2);
        return switch (random.nextInt(7)) {
            case 0 -> Float.toString(value);
            case 1 -> Double.toString(value);
            case 2 -> Double.toString(random.nextGaussian() * 20);
            case 3 ->
                List.of("0", "-0.0", "0.0", "7", "1e-50", "9.999999999999999999", "3.5E+38")
                        .get(random.nextInt(7));
            default ->
                halfway.setScale(1 + random.nextInt(30), random.nextBoolean() ? RoundingMode.UP : RoundingMode.DOWN)
                        .toPlainString();
        };
    }

    private static VectorLine scan(String line) {
        byte[] bytes = ("\n" + line + "\n0.5]}" + " ".repeat(line.length() % 40)).getBytes(UTF_8);
        return VectorLine.of(bytes, 1, 1 + line.getBytes(UTF_8).length);
    }
}
