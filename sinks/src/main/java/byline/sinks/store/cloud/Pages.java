package byline.sinks.store.cloud;

import byline.sinks.store.cloud.Bucket.Page;
import java.util.Collections;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A listing that holds one page at a time. A page may be empty and still not be the last. */
final class Pages<T> extends Spliterators.AbstractSpliterator<T> {
    private final Function<@Nullable String, Page<T>> fetch;
    private Iterator<T> items = Collections.emptyIterator();
    private @Nullable String next;
    private boolean last;

    Pages(Function<@Nullable String, Page<T>> fetch) {
        super(Long.MAX_VALUE, NONNULL | ORDERED);
        this.fetch = fetch;
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        while (!items.hasNext()) {
            if (last) {
                return false;
            }
            Page<T> page = fetch.apply(next);
            items = page.items().iterator();
            next = page.next();
            last = next == null || next.isEmpty();
        }
        action.accept(items.next());
        return true;
    }
}
