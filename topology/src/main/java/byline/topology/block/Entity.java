package byline.topology.block;

import byline.serdes.EventType;
import byline.serdes.check.BodyReader;
import byline.serdes.check.CheckedEvent;
import byline.serdes.check.EntityKind;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A register that holds an entity's winning event, a delete included, and the lowest stamp of all its events. A single
 * event has the same form, so merging commutes. It is a view of {@code bytes[start, end)}, which is how it travels and
 * how it is stored:
 *
 * <pre>format (1), flags (1), version (8), stamp (20), lowest stamp (20, signatures only), body</pre>
 */
public record Entity(Id id, byte[] bytes, int start, int end) {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final byte FORMAT = 1;
    private static final int FLAGS = 1;
    private static final int VERSION = 2;
    private static final int STAMP = 10;
    private static final int STAMP_BYTES = 20;
    private static final int LOWEST_STAMP = STAMP + STAMP_BYTES;

    private static final int DELETED = 1;
    private static final int VERSIONED = 2;
    private static final int AUTHORED = 4;
    private static final int KEEPS_LOWEST = 8;

    /** One event, from the record with this timestamp at this place in its topic. */
    public static Entity of(CheckedEvent event, long timestamp, int partition, long offset) {
        boolean signature = event.kind() == EntityKind.SIGNATURE;
        int header = LOWEST_STAMP + (signature ? STAMP_BYTES : 0);
        byte[] bytes = new byte[header + event.bodyEnd() - event.bodyStart()];
        System.arraycopy(event.bytes(), event.bodyStart(), bytes, header, bytes.length - header);
        Long version = event.version();
        bytes[0] = FORMAT;
        bytes[FLAGS] = (byte) ((event.deleted() ? DELETED : 0)
                | (version != null ? VERSIONED : 0)
                | (event.authored() ? AUTHORED : 0)
                | (signature ? KEEPS_LOWEST : 0));
        LONGS.set(bytes, VERSION, version == null ? 0 : version.longValue());
        LONGS.set(bytes, STAMP, Math.max(timestamp, 0));
        INTS.set(bytes, STAMP + Long.BYTES, partition);
        LONGS.set(bytes, STAMP + Long.BYTES + Integer.BYTES, offset);
        if (signature) {
            System.arraycopy(bytes, STAMP, bytes, LOWEST_STAMP, STAMP_BYTES);
        }
        Id id = event.kind().isPair() ? Id.pair(event.id(), event.otherId()) : Id.of(event.id());
        return new Entity(id, bytes, 0, bytes.length);
    }

    /** An entity as a topic or a store holds it. */
    public static Entity stored(Id id, byte[] bytes) {
        if (bytes[0] != FORMAT) {
            throw new IllegalStateException("the state has format " + bytes[0] + ", which needs a newer Byline");
        }
        return new Entity(id, bytes, 0, bytes.length);
    }

    /** The topic that events of this kind come from. */
    public static EventType topicOf(EntityKind kind) {
        return switch (kind) {
            case SIGNATURE -> EventType.SIGNATURE;
            case METADATA, SPECTER, SPECTER2 -> EventType.PAPER;
            case ASSIGNMENT, PREDICTION, DISALLOW, EXCLUSION, ALTERED -> EventType.SEED;
        };
    }

    public boolean isDeleted() {
        return has(DELETED);
    }

    /** Whether this is paper metadata that names an author. */
    public boolean isAuthored() {
        return has(AUTHORED);
    }

    public @Nullable Long versionOrNull() {
        return has(VERSIONED) ? Long.valueOf(version()) : null;
    }

    public Stamp stamp() {
        return stampAt(STAMP);
    }

    /** Only a signature has one. */
    public Stamp lowestStamp() {
        return stampAt(LOWEST_STAMP);
    }

    /** Lifts a single event's stamp to the time that its block had {@code reached} in its partition. Returns the new time. */
    public long liftTime(long reached) {
        long time = Math.max(reached, (long) LONGS.get(bytes, start + STAMP));
        LONGS.set(bytes, start + STAMP, time);
        if (has(KEEPS_LOWEST)) {
            LONGS.set(bytes, start + LOWEST_STAMP, time);
        }
        return time;
    }

    /** The merge rule: the highest version wins, a null version being the lowest, and then the highest stamp. */
    public boolean beats(Entity other) {
        if (has(VERSIONED) != other.has(VERSIONED)) {
            return has(VERSIONED);
        }
        int byVersion = Long.compare(version(), other.version());
        return byVersion != 0 ? byVersion > 0 : stamp().compareTo(other.stamp()) > 0;
    }

    /** Whether this prediction is taken away by this event of its signature's assignment: a later delete. */
    public boolean isOverruledBy(@Nullable Entity assignment) {
        return assignment != null
                && assignment.isDeleted()
                && assignment.stamp().compareTo(stamp()) > 0;
    }

    /** Takes over the lowest stamp of an event that this one beat. Returns whether that lowered its own. */
    public boolean absorb(Entity loser) {
        boolean lower = has(KEEPS_LOWEST) && loser.lowestStamp().compareTo(lowestStamp()) < 0;
        if (lower) {
            System.arraycopy(loser.bytes, loser.start + LOWEST_STAMP, bytes, start + LOWEST_STAMP, STAMP_BYTES);
        }
        return lower;
    }

    /** Whether both say the same, versions and stamps aside. */
    public boolean saysSameAs(Entity other) {
        return isDeleted() == other.isDeleted()
                && Arrays.equals(bytes, bodyStart(), end, other.bytes, other.bodyStart(), other.end);
    }

    /** The paper that a signature cites, unless it is deleted. */
    public Id citedPaper() {
        BodyReader body = body();
        body.present();
        int length = body.readLength();
        int from = body.take(length);
        return new Id(bytes, from, from + length);
    }

    /** The encoding of this entity with no body, which still tells whether it is deleted or authored. */
    public byte[] withoutBody() {
        return Arrays.copyOfRange(bytes, start, bodyStart());
    }

    /** The same entity in arrays of its own, to be kept. */
    public Entity copy() {
        return new Entity(id.copy(), Arrays.copyOfRange(bytes, start, end), 0, end - start);
    }

    public BodyReader body() {
        return new BodyReader(bytes, bodyStart());
    }

    public int bodyStart() {
        return start + LOWEST_STAMP + (has(KEEPS_LOWEST) ? STAMP_BYTES : 0);
    }

    private long version() {
        return (long) LONGS.get(bytes, start + VERSION);
    }

    private boolean has(int flag) {
        return (bytes[start + FLAGS] & flag) != 0;
    }

    private Stamp stampAt(int field) {
        int at = start + field;
        long time = (long) LONGS.get(bytes, at);
        int partition = (int) INTS.get(bytes, at + Long.BYTES);
        return new Stamp(time, partition, (long) LONGS.get(bytes, at + Long.BYTES + Integer.BYTES));
    }
}
