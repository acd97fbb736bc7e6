package byline.serdes.check;

/** Walks the Avro encoding of a {@link CheckedEvent}'s body without copying. It trusts the bytes: they were checked. */
public final class BodyReader {
    private final byte[] bytes;
    private int position;

    public BodyReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Reads the branch of a union of null and a value. */
    public boolean present() {
        return readLong() != 0;
    }

    public boolean readBoolean() {
        return bytes[position++] != 0;
    }

    public long readLong() {
        long zigzag = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            zigzag |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
    }

    /** Reads the length of a string, whose bytes {@link #take} then passes. */
    public int readLength() {
        return (int) readLong();
    }

    /** Passes {@code length} bytes and returns where they start. */
    public int take(int length) {
        position += length;
        return position - length;
    }

    /** Reads the number of items in an array's next block: 0 at the array's end. */
    public long readItemCount() {
        long count = readLong();
        if (count < 0) {
            readLong();
        }
        return Math.abs(count);
    }
}
