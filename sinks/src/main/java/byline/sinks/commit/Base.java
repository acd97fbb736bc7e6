package byline.sinks.commit;

import byline.sinks.commit.Outcome.Generation;
import byline.sinks.manifest.DatasetManifest.Retirement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt builds on, and the only thing that it may replace.
 *
 * @param tag null if the block has no manifest
 * @param published null if the block has no manifest, or a damaged one
 */
record Base(@Nullable String tag, long generation, @Nullable Generation published, List<Retirement> retired) {
    static final Base NONE = new Base(null, 0, null, List.of());
}
