package byline.serdes.registry;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How a record names its writer schema. */
public sealed interface SchemaId {
    /** The number after a value's zero byte. */
    record Numbered(int number) implements SchemaId {
        // A record's own equals and hashCode are linked by invokedynamic, which is slow to start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Numbered that && that.number == number;
        }

        @Override
        public int hashCode() {
            return number;
        }

        @Override
        public String toString() {
            return Integer.toString(number);
        }
    }

    /** The GUID in a record's header. */
    record Guid(UUID guid) implements SchemaId {
        @Override
        public String toString() {
            return guid.toString();
        }
    }
}
