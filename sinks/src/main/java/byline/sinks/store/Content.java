package byline.sinks.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;

/** The bytes of an object to be written. */
public sealed interface Content {
    long size();

    static Content of(byte[] bytes) {
        return new InMemory(ByteBuffer.wrap(bytes));
    }

    /** The buffer's remaining bytes, on or off the heap. The caller may reuse the buffer once the store's call returns. */
    record InMemory(ByteBuffer bytes) implements Content {
        @Override
        public long size() {
            return bytes.remaining();
        }
    }

    /** A closed file that the store takes over: it moves or deletes the file, also when the write fails. */
    record OnDisk(Path file, long size) implements Content {}
}
