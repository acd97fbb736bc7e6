package byline.serdes.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What an event is about, and whether it sets or deletes it: all of a {@link CheckedEvent} but its body. */
record Subject(
        byte[] block,
        EntityKind kind,
        byte[] id,
        boolean deleted,
        @Nullable Long version) {
    private static final byte[] NOTHING = {};

    CheckedEvent withBody(byte[] bytes, int start, int end, boolean authored) {
        return new CheckedEvent(block, kind, id, NOTHING, deleted, version, authored, bytes, start, end);
    }

    CheckedEvent withoutBody() {
        return withBody(NOTHING, 0, 0, false);
    }

    CheckedEvent pairedWith(byte[] otherId) {
        boolean swap = kind == EntityKind.DISALLOW && Arrays.compareUnsigned(id, otherId) > 0;
        return new CheckedEvent(
                block, kind, swap ? otherId : id, swap ? id : otherId, deleted, version, false, NOTHING, 0, 0);
    }
}
