package byline.serdes.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.HexFormat;

/** Questions about UTF-8 text that are answered without making a string of it. */
public final class Utf8 {
    static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int SHOWN_BYTES = 60;

    private Utf8() {}

    /** Whether the bytes are well formed: no surrogates, no overlong forms and nothing above U+10FFFF. */
    public static boolean isValid(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end) {
            if (at + Long.BYTES <= bytes.length) {
                // The word may reach past the end, where a high bit ends the loop just as well.
                int ascii = Long.numberOfTrailingZeros((long) WORDS.get(bytes, at) & HIGH_BITS) >>> 3;
                if (ascii > 0) {
                    at += ascii;
                    continue;
                }
            }
            int length = sequenceLength(bytes, at, end);
            if (length == 0) {
                return false;
            }
            at += length;
        }
        return true;
    }

    /** Whether valid text holds nothing but what Python's {@code str.strip} removes. */
    public static boolean isBlank(byte[] bytes, int start, int end) {
        for (int at = start; at < end; ) {
            int length = sequenceLength(bytes, at, end);
            if (length == 0 || !isSpace(codePoint(bytes, at, length))) {
                return false;
            }
            at += length;
        }
        return true;
    }

    /** Whether a string has a UTF-8 form, which half of a surrogate pair has not. */
    public static boolean isEncodable(String text) {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                return false;
            }
            i += Character.charCount(codePoint);
        }
        return true;
    }

    public static String show(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return show(bytes, 0, bytes.length);
    }

    /** Quotes any bytes for a message: cut short, with invalid bytes and invisible characters escaped. */
    public static String show(byte[] bytes, int start, int end) {
        StringBuilder shown = new StringBuilder("\"");
        int at = start;
        while (at < end && at - start < SHOWN_BYTES) {
            int length = sequenceLength(bytes, at, end);
            if (length == 0) {
                shown.append("\\x").append(HexFormat.of().toHexDigits(bytes[at++]));
            } else {
                escape(codePoint(bytes, at, length), shown);
                at += length;
            }
        }
        return shown.append(at < end ? "\"... (" + (end - start) + " bytes)" : "\"")
                .toString();
    }

    private static void escape(int codePoint, StringBuilder shown) {
        if (codePoint == '"' || codePoint == '\\') {
            shown.append('\\').append((char) codePoint);
        } else if (Character.isISOControl(codePoint)
                || Character.getType(codePoint) == Character.FORMAT
                || (codePoint != ' ' && isSpace(codePoint))) {
            for (char unit : Character.toChars(codePoint)) {
                shown.append("\\u").append(HexFormat.of().toHexDigits(unit));
            }
        } else {
            shown.appendCodePoint(codePoint);
        }
    }

    private static boolean isSpace(int codePoint) {
        return codePoint < 0x80
                ? codePoint <= ' ' && Character.isWhitespace(codePoint)
                : codePoint == 0x85 || Character.isSpaceChar(codePoint);
    }

    /** The length of the character at {@code at}, or 0 if it is malformed. */
    private static int sequenceLength(byte[] bytes, int at, int end) {
        int lead = bytes[at] & 0xff;
        if (lead < 0x80) {
            return 1;
        }
        int length = Integer.numberOfLeadingZeros(~lead << 24);
        if (lead < 0xc2 || lead > 0xf4 || length > end - at) {
            return 0;
        }
        for (int i = 1; i < length; i++) {
            if ((bytes[at + i] & 0xc0) != 0x80) {
                return 0;
            }
        }
        int second = bytes[at + 1] & 0xff;
        boolean inRange = switch (lead) {
            case 0xe0 -> second >= 0xa0;
            case 0xed -> second < 0xa0;
            case 0xf0 -> second >= 0x90;
            case 0xf4 -> second < 0x90;
            default -> true;
        };
        return inRange ? length : 0;
    }

    private static int codePoint(byte[] bytes, int at, int length) {
        int codePoint = length == 1 ? bytes[at] : bytes[at] & (0x7f >> length);
        for (int i = 1; i < length; i++) {
            codePoint = (codePoint << 6) | (bytes[at + i] & 0x3f);
        }
        return codePoint;
    }
}
