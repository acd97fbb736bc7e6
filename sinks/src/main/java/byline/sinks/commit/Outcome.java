package byline.sinks.commit;

import byline.sinks.manifest.DatasetManifest;
import org.jspecify.annotations.Nullable;

/** How an attempt to publish a block ended. */
public sealed interface Outcome {
    /** A manifest, with the SHA-256 of its bytes. */
    record Generation(DatasetManifest manifest, String sha256) {}

    /**
     * The store holds exactly this history of the block.
     *
     * @param replaced what this attempt replaced: nothing if it came first, repaired a manifest or had no need to write
     * @param objects how many objects this attempt wrote, the manifest included
     */
    record Published(Generation current, @Nullable Generation replaced, int objects, long bytes) implements Outcome {}

    /** The store holds a later history of the block, so nothing was written. */
    record Behind(Generation current) implements Outcome {}

    /** Another writer came between, or it is not known whether the commit happened. Try again from the start. */
    record Undecided() implements Outcome {}
}
