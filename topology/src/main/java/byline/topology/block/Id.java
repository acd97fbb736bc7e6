package byline.topology.block;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A block key or an entity's id, as a range of bytes, ordered by unsigned bytes. */
public record Id(byte[] bytes, int start, int end) implements Comparable<Id> {
    public static Id of(byte[] bytes) {
        return new Id(bytes, 0, bytes.length);
    }

    /** The id of a pair: the first id's length, then both ids. */
    static Id pair(byte[] first, byte[] second) {
        return of(ByteBuffer.allocate(Short.BYTES + first.length + second.length)
                .putShort((short) first.length)
                .put(first)
                .put(second)
                .array());
    }

    public Id firstOfPair() {
        return new Id(bytes, start + Short.BYTES, pairSplit());
    }

    public Id secondOfPair() {
        return new Id(bytes, pairSplit(), end);
    }

    public int length() {
        return end - start;
    }

    /** The same id in an array of its own, to be kept. */
    public Id copy() {
        return of(Arrays.copyOfRange(bytes, start, end));
    }

    @Override
    public int compareTo(Id other) {
        return Arrays.compareUnsigned(bytes, start, end, other.bytes, other.start, other.end);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Id id && Arrays.equals(bytes, start, end, id.bytes, id.start, id.end);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = hash * 257 + bytes[i];
        }
        return hash;
    }

    @Override
    public String toString() {
        return new String(bytes, start, length(), StandardCharsets.UTF_8);
    }

    private int pairSplit() {
        return start + Short.BYTES + ByteBuffer.wrap(bytes).getShort(start);
    }
}
