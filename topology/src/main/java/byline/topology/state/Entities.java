package byline.topology.state;

import byline.serdes.check.EntityKind;
import byline.sinks.table.Table;
import byline.topology.block.Entity;
import java.util.List;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Merges events into the entity store, and works out which tables each one changes. */
final class Entities {
    private static final List<Table> NONE = List.of();
    private static final List<Table> SIGNATURES = List.of(Table.SIGNATURES);

    private final KeyValueStore<Bytes, byte[]> store;
    private final @Nullable SeenKeys seen;

    /** The filter is given only if the store is empty, so that it will know all of the store's keys. */
    Entities(KeyValueStore<Bytes, byte[]> store, @Nullable SeenKeys seen) {
        this.seen = seen;
        this.store = store;
    }

    /** Returns whether the event won. */
    boolean merge(EntityKey key, Entity event, BlockHeader header, Source source) {
        byte[] stored = seen != null && seen.add(key.bytes()) ? null : store.get(key.inStore());
        // The store may hand out the very array that an open snapshot holds, so it is never changed in place.
        Entity held = stored == null ? null : Entity.stored(event.id(), stored);
        if (held != null && !event.beats(held)) {
            Entity winner = held.copy();
            if (winner.absorb(event)) {
                store.put(key.inStore(), winner.bytes());
                change(SIGNATURES, header, source);
            }
            return false;
        }
        if (held == null) {
            header.keys[EntityKey.section(key.kind())]++;
        } else if (key.kind() == EntityKind.SIGNATURE && !event.absorb(held)) {
            change(SIGNATURES, header, source);
        }
        store.put(key.inStore(), event.bytes());
        if (key.kind() == EntityKind.METADATA && (held == null || !sameMark(held, event))) {
            store.put(EntityKey.of(key.block(), EntityKey.PAPER_MARKS, key.id()).inStore(), event.withoutBody());
            header.keys[EntityKey.PAPER_MARKS] += held == null ? 1 : 0;
        }
        change(changedTables(key.kind(), held, event), header, source);
        return true;
    }

    private static void change(List<Table> tables, BlockHeader header, Source source) {
        source.changed(tables);
        header.rowsChanged |= !tables.isEmpty();
    }

    private static List<Table> changedTables(EntityKind kind, @Nullable Entity held, Entity winner) {
        if (held == null ? winner.isDeleted() : held.saysSameAs(winner)) {
            return NONE;
        }
        return switch (kind) {
            case SIGNATURE -> held != null && sameCitation(held, winner) ? SIGNATURES : Source.TRACKED;
            case METADATA -> held != null && sameMark(held, winner) ? List.of(Table.PAPERS) : Source.TRACKED;
            case SPECTER -> List.of(Table.SPECTER);
            case SPECTER2 -> List.of(Table.SPECTER2);
            case ASSIGNMENT, PREDICTION, DISALLOW, EXCLUSION, ALTERED -> NONE;
        };
    }

    private static boolean sameCitation(Entity one, Entity other) {
        return !one.isDeleted() && !other.isDeleted() && one.citedPaper().equals(other.citedPaper());
    }

    private static boolean sameMark(Entity one, Entity other) {
        return one.isDeleted() == other.isDeleted() && one.isAuthored() == other.isAuthored();
    }
}
