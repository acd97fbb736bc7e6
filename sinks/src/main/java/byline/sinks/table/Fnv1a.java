package byline.sinks.table;

import java.nio.charset.StandardCharsets;

/** The 64-bit FNV-1a hash, which S2AND's indexes use for keys and for a file's fingerprint. */
public final class Fnv1a {
    private static final long START = 0xcbf29ce484222325L;
    private static final long PRIME = 0x100000001b3L;
    private static final long FINGERPRINT_START = of("s2and-arrow-batch-lookup-index-source\0");

    private Fnv1a() {}

    public static long of(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return of(bytes, 0, bytes.length);
    }

    public static long of(byte[] bytes, int start, int length) {
        return update(START, bytes, start, length);
    }

    /** The state of a file's fingerprint before its first byte. */
    public static long startFingerprint(long fileSize) {
        long state = FINGERPRINT_START;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            state = (state ^ ((fileSize >>> shift) & 0xff)) * PRIME;
        }
        return state;
    }

    public static long update(long state, byte[] bytes, int start, int length) {
        long hash = state;
        for (int i = start, end = start + length; i < end; i++) {
            hash = (hash ^ (bytes[i] & 0xff)) * PRIME;
        }
        return hash;
    }
}
