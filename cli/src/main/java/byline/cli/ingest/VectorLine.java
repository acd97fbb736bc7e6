package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A line whose embedding was read straight from its bytes. Nearly all of a JSON Lines file is the digits of vectors,
 * and a float needs far less work than the exact double that a JSON parser would make first.
 *
 * @param rest the line with an empty list where the embedding was
 */
record VectorLine(byte[] rest, float[] embedding) {
    private static final byte[] KEY = "\"embedding\"".getBytes(UTF_8);
    private static final int SHORTEST_LINE = 256;
    /** A sign, a digit, a point, three words of digits and a separator. */
    private static final int LOOK_AHEAD = 32;

    private static final long ZEROS = 0x3030303030303030L;

    /** Null if the line has no embedding, or anything unusual in it: the JSON parser then has the word. */
    static @Nullable VectorLine of(byte[] bytes, int start, int end) {
        int first = end - start < SHORTEST_LINE ? -1 : listStart(bytes, start, end);
        if (first < 0) {
            return null;
        }
        float[] values = new float[Json.USUAL_DIMENSION];
        int at = first;
        for (int count = 0; ; at++) {
            if (count == values.length) {
                values = Arrays.copyOf(values, count * 2);
            }
            at = readNumber(bytes, at < end && bytes[at] == ' ' ? at + 1 : at, end, values, count++);
            if (at < 0 || at >= end || (bytes[at] != ',' && bytes[at] != ']')) {
                return null;
            }
            if (bytes[at] == ']') {
                byte[] rest = Arrays.copyOfRange(bytes, start, first + end - at);
                System.arraycopy(bytes, at, rest, first - start, end - at);
                return new VectorLine(rest, count == values.length ? values : Arrays.copyOf(values, count));
            }
        }
    }

    /** Puts the embedding back into what the parser made of the rest. */
    Object restore(Object json) {
        if (json instanceof Json.Members members) {
            members.all()
                    .replaceAll(member ->
                            member.name().equals("embedding") ? new Json.Member(member.name(), embedding) : member);
        }
        return json;
    }

    /** Within a JSON string the key's last quote would be escaped, and an event has no inner field of this name. */
    private static int listStart(byte[] bytes, int start, int end) {
        for (int at = start; at < end - KEY.length - 3; at++) {
            if (bytes[at + 1] == 'e'
                    && bytes[at + 2] == 'm'
                    && Arrays.equals(bytes, at, at + KEY.length, KEY, 0, KEY.length)) {
                int colon = at + KEY.length;
                int bracket = bytes[colon + 1] == ' ' ? colon + 2 : colon + 1;
                return bytes[colon] == ':' && bytes[bracket] == '[' ? bracket + 1 : -1;
            }
        }
        return -1;
    }

    /**
     * Reads a number like {@code -0.123} eight digits at a time, and returns where it ends. Sixteen decimals place it
     * within a tiny interval. If all of that rounds to one float, so does the number's double.
     */
    private static int readNumber(byte[] bytes, int start, int end, float[] values, int index) {
        if (start + LOOK_AHEAD > bytes.length) {
            return readExactly(bytes, start, end, values, index);
        }
        int negative = (((bytes[start] & 0xff) ^ '-') - 1) >>> 31;
        int point = start + negative + 1;
        int units = bytes[point - 1] - '0';
        long high = LineChunks.word(bytes, point + 1) ^ ZEROS;
        long low = LineChunks.word(bytes, point + 9) ^ ZEROS;
        int highDigits = leadingDigits(high);
        int lowDigits = leadingDigits(low) & -(highDigits >> 3);
        int spareDigits = leadingDigits(LineChunks.word(bytes, point + 17) ^ ZEROS) & -(lowDigits >> 3);
        int stop = point + 1 + highDigits + lowDigits + spareDigits;
        double value =
                ((units * 100_000_000L + decimal(high, highDigits)) * 100_000_000L + decimal(low, lowDigits)) * 1e-16;
        double doubt = 2e-16 + value * 1e-15;
        float rounded = (float) (value + doubt);
        boolean plain = units >= 0
                && units <= 9
                && bytes[point] == '.'
                && highDigits > 0
                && (bytes[stop] == ',' || bytes[stop] == ']');
        if (!plain || rounded != (float) (value - doubt)) {
            return readExactly(bytes, start, end, values, index);
        }
        values[index] = Float.intBitsToFloat(Float.floatToRawIntBits(rounded) | (negative << 31));
        return stop;
    }

    /** How many of a word's first bytes are from 0 to 9. */
    private static int leadingDigits(long word) {
        return Long.numberOfTrailingZeros(((word + 0x7676767676767676L) | word) & 0x8080808080808080L) >>> 3;
    }

    /** The first digits of a word as a number of eight places, filled with zeros on the right. */
    private static long decimal(long word, int digits) {
        long kept = word & ((1L << (4 * digits) << (4 * digits)) - 1);
        long pairs = (kept * 10 + (kept >>> 8)) & 0x00ff00ff00ff00ffL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000ffff0000ffffL;
        return (fours * 10_000 + (fours >>> 32)) & 0xffffffffL;
    }

    /** Returns -1 for anything but a number. */
    private static int readExactly(byte[] bytes, int start, int end, float[] values, int index) {
        int stop = start;
        while (stop < end && stop - start < 2 * LOOK_AHEAD && "0123456789.-+eE".indexOf(bytes[stop]) >= 0) {
            stop++;
        }
        try {
            values[index] = (float) NumberInput.parseDouble(new String(bytes, start, stop - start, UTF_8), true);
            return stop;
        } catch (NumberFormatException _) {
            return -1;
        }
    }
}
