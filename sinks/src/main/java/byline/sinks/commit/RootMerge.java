package byline.sinks.commit;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Merges the names that a root manifest lists, as they stream by in order, with names to list or to drop. */
final class RootMerge implements Closeable {
    private final NameList merged = new NameList();
    private final Iterator<Map.Entry<String, Boolean>> changes;
    private Map.@Nullable Entry<String, Boolean> next;
    private boolean differs;

    RootMerge(SortedMap<String, Boolean> listed) {
        changes = listed.entrySet().iterator();
        advance();
    }

    void acceptListed(String name) {
        addChangesBefore(name);
        boolean keep = true;
        if (next != null && next.getKey().equals(name)) {
            keep = next.getValue();
            advance();
        }
        if (keep) {
            merged.add(name);
        } else {
            differs = true;
        }
    }

    /** The list so far. */
    NameList merged() {
        return merged;
    }

    NameList finish() {
        addChangesBefore(null);
        return merged;
    }

    /** Whether the finished list differs from the manifest's. */
    boolean differs() {
        return differs;
    }

    @Override
    public void close() throws IOException {
        merged.close();
    }

    private void addChangesBefore(@Nullable String name) {
        for (; next != null && (name == null || next.getKey().compareTo(name) < 0); advance()) {
            if (next.getValue()) {
                merged.add(next.getKey());
                differs = true;
            }
        }
    }

    private void advance() {
        next = changes.hasNext() ? changes.next() : null;
    }
}
