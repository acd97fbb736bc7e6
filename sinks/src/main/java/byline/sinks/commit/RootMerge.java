package byline.sinks.commit;

import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Merges the names that a root manifest lists, as they stream by in order, with names to list or to drop. */
final class RootMerge {
    private final Consumer<String> merged;
    private final Iterator<Map.Entry<String, Boolean>> changes;
    private Map.@Nullable Entry<String, Boolean> next;
    private boolean differs;

    private RootMerge(SortedMap<String, Boolean> listed, Consumer<String> merged) {
        this.merged = merged;
        changes = listed.entrySet().iterator();
        advance();
    }

    /** Gives {@code merged} the new list, and returns whether it differs from the old. */
    static boolean merge(NameList before, SortedMap<String, Boolean> listed, Consumer<String> merged)
            throws IOException {
        RootMerge merge = new RootMerge(listed, merged);
        before.forEach(merge::acceptListed);
        merge.addChangesBefore(null);
        return merge.differs;
    }

    private void acceptListed(String name) {
        addChangesBefore(name);
        boolean keep = true;
        if (next != null && next.getKey().equals(name)) {
            keep = next.getValue();
            advance();
        }
        if (keep) {
            merged.accept(name);
        } else {
            differs = true;
        }
    }

    private void addChangesBefore(@Nullable String name) {
        for (; next != null && (name == null || next.getKey().compareTo(name) < 0); advance()) {
            if (next.getValue()) {
                merged.accept(next.getKey());
                differs = true;
            }
        }
    }

    private void advance() {
        next = changes.hasNext() ? changes.next() : null;
    }
}
