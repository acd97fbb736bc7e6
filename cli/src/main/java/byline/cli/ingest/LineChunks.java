package byline.cli.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into runs of whole lines, so that several threads can parse it. */
final class LineChunks {
    /** Room for the largest legal event with every character escaped. */
    static final int MAX_LINE_BYTES = 16 << 20;

    private static final int CHUNK_BYTES = 1 << 20;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Whole lines, or the stand-in for one line that was too long to keep. */
    record Chunk(byte[] bytes, boolean tooLong) {}

    private final InputStream in;
    private byte[] buffer = new byte[CHUNK_BYTES];
    private int filled;

    LineChunks(InputStream in) {
        this.in = in;
    }

    /** The next lines, or null at the end. It never holds back a whole line to wait for more input. */
    @Nullable
    Chunk next() throws IOException {
        int linesEnd = endOfLines(0);
        while (linesEnd == 0) {
            if (filled == MAX_LINE_BYTES) {
                return skipLine();
            }
            if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(2 * filled, MAX_LINE_BYTES));
            }
            int from = filled;
            if (!fill()) {
                return filled == 0 ? null : cut(filled);
            }
            linesEnd = endOfLines(from);
        }
        return cut(linesEnd);
    }

    private boolean fill() throws IOException {
        int count = in.read(buffer, filled, buffer.length - filled);
        filled += Math.max(count, 0);
        return count >= 0;
    }

    private int endOfLines(int from) {
        for (int at = filled; at > from; at--) {
            if (buffer[at - 1] == '\n') {
                return at;
            }
        }
        return 0;
    }

    private Chunk cut(int end) {
        Chunk chunk = new Chunk(Arrays.copyOf(buffer, end), false);
        discard(end);
        return chunk;
    }

    private void discard(int end) {
        filled -= end;
        System.arraycopy(buffer, end, buffer, 0, filled);
    }

    private Chunk skipLine() throws IOException {
        int lineEnd;
        do {
            filled = 0;
            lineEnd = fill() ? lineEnd(buffer, 0, filled) : -1;
        } while (lineEnd == filled);
        discard(lineEnd + 1);
        return new Chunk(new byte[0], true);
    }

    /** Eight bytes, the first of them lowest. */
    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Where the next line feed is, or {@code end}. */
    static int lineEnd(byte[] bytes, int start, int end) {
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = word(bytes, at) ^ 0x0a0a0a0a0a0a0a0aL;
            if (((word - 0x0101010101010101L) & ~word & 0x8080808080808080L) != 0) {
                break;
            }
        }
        while (at < end && bytes[at] != '\n') {
            at++;
        }
        return at;
    }
}
