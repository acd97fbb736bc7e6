package byline.sinks.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.sinks.store.Content;
import byline.sinks.store.ObjectPaths;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.Upload;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The highest generation of the root manifest that any writer has set out to change, kept in a small object beside it.
 *
 * @param generation 0 if there is none, and -1 if the object cannot be understood
 */
record RootIntent(@Nullable String tag, long generation) {
    private static final String PATH = ObjectPaths.HIDDEN_PREFIX + "root-intent";
    private static final String START = "{\"format_version\":1,\"generation\":";
    private static final Pattern FORM = Pattern.compile(Pattern.quote(START) + "([0-9]{1,18})}\n");

    static RootIntent read(ObjectStore store) {
        Optional<StoredManifest> stored = StoredManifest.readPath(store, PATH);
        if (stored.isEmpty()) {
            return new RootIntent(null, 0);
        }
        Matcher form = FORM.matcher(new String(stored.get().bytes(), UTF_8));
        return new RootIntent(stored.get().tag(), form.matches() ? Long.parseLong(form.group(1)) : -1);
    }

    /** Whether a write on top of this generation of the root may be on its way. */
    boolean threatens(long rootGeneration) {
        return generation < 0 || generation >= rootGeneration;
    }

    /** Returns whether the store is known to hold an intent for this generation or a later one. */
    boolean declare(ObjectStore store, long rootGeneration) {
        Content content = Content.of((START + rootGeneration + "}\n").getBytes(UTF_8));
        return generation >= rootGeneration
                || Commits.await(store.upload().commit(PATH, tag, content)) == Upload.Swap.DONE;
    }
}
