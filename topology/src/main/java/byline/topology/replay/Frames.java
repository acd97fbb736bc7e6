package byline.topology.replay;

import byline.topology.block.Id;
import byline.topology.block.ScratchFile;
import java.nio.ByteBuffer;

/** Reads a stretch of a scratch file as frames: two lengths, an id, and a value. A frame is valid until the next. The id's
 * length is negative if the next frame has the same id. */
final class Frames {
    private static final int HEADER = 2 * Integer.BYTES;

    private final ScratchFile file;
    private final long end;
    private long position;
    private ByteBuffer buffer;
    private int idStart;
    private int valueStart;
    private boolean nextHasSameId;

    Frames(ScratchFile file, long start, long end, int bufferSize) {
        this.file = file;
        this.position = start;
        this.end = end;
        this.buffer =
                ByteBuffer.allocate((int) Math.min(bufferSize, end - start)).limit(0);
    }

    static void write(ScratchFile file, Id id, byte[] value, boolean nextHasSameId) {
        file.appendInt(nextHasSameId ? -id.length() : id.length());
        file.appendInt(value.length);
        file.append(id.bytes(), id.start(), id.length());
        file.append(value, 0, value.length);
    }

    boolean next() {
        if (!buffer.hasRemaining() && position == end) {
            return false;
        }
        require(HEADER);
        int signedLength = buffer.getInt();
        nextHasSameId = signedLength < 0;
        int idLength = Math.abs(signedLength);
        int length = idLength + buffer.getInt();
        require(length);
        idStart = buffer.position();
        valueStart = idStart + idLength;
        buffer.position(idStart + length);
        return true;
    }

    boolean nextHasSameId() {
        return nextHasSameId;
    }

    Id id() {
        return new Id(buffer.array(), idStart, valueStart);
    }

    byte[] bytes() {
        return buffer.array();
    }

    int valueStart() {
        return valueStart;
    }

    int valueEnd() {
        return buffer.position();
    }

    private void require(int length) {
        if (buffer.remaining() < length) {
            buffer = buffer.capacity() < length ? ByteBuffer.allocate(length).put(buffer) : buffer.compact();
            int count = (int) Math.min(buffer.remaining(), end - position);
            file.read(position, buffer.array(), buffer.position(), count);
            position += count;
            buffer.position(buffer.position() + count).flip();
        }
    }
}
