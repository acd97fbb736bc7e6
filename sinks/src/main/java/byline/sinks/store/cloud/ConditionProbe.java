package byline.sinks.store.cloud;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.ObjectPaths;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.Upload.Swap;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a server enforces conditional writes. Each write has its own length, and is judged by what the
 * server then holds rather than by its answer.
 */
final class ConditionProbe {
    static final String PREFIX = ObjectPaths.HIDDEN_PREFIX + "probe-";

    private final ObjectStore store;
    private final String path = PREFIX + UUID.randomUUID();
    private int length;

    private ConditionProbe(ObjectStore store) {
        this.store = store;
    }

    static void check(ObjectStore store) {
        ConditionProbe probe = new ConditionProbe(store);
        String first = probe.write(null, true, "did not keep a new object");
        try {
            probe.write(null, false, "let a create overwrite an object");
            probe.write(first, true, "refused a replace with the current tag");
            probe.write(first, false, "allowed a replace with a stale tag");
        } finally {
            store.delete(List.of(probe.path));
        }
    }

    /** Returns the object's tag after the write. */
    private String write(@Nullable String tag, boolean mustLand, String fault) {
        length++;
        Swap swap = InFlight.await(store.upload().commit(path, tag, Content.of(new byte[length])));
        if (swap == Swap.UNKNOWN) {
            throw StoreException.passing("cannot write to " + store.uri("") + ": the server does not answer", null);
        }
        try (StoredObject found = store.open(path).orElseThrow(() -> unsafe(fault))) {
            if ((found.size() == length) != mustLand || (swap == Swap.DONE && !mustLand)) {
                throw unsafe(fault);
            }
            return found.tag();
        }
    }

    private StoreException unsafe(String fault) {
        return StoreException.lasting(
                "cannot write safely to " + store.uri("") + ": the server " + fault
                        + ". Use a server that enforces conditional writes",
                null);
    }
}
