package byline.sinks.pull;

import byline.sinks.read.Bundle;
import byline.sinks.read.Format;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** A pull for a test, with the command's defaults until they are changed. */
public final class Pulls {
    final List<Copy> copies = new ArrayList<>();
    List<String> blocks = List.of();
    boolean incremental;
    boolean seeds = true;
    boolean tar;
    String merge;
    Path nameCountsIndex;
    Path clusters;

    private final Path to;
    private Format format = Format.S2AND_0_51;

    private Pulls(Path to) {
        this.to = to;
    }

    public static Pulls into(Path to) {
        return new Pulls(to);
    }

    public Pulls as(Format chosen) {
        format = chosen;
        return this;
    }

    public Pull.Totals from(Path bundle) {
        return from(new LocalStore(bundle));
    }

    Pull.Totals from(ObjectStore store) {
        var options = new PullOptions(to, blocks, format, incremental, seeds, tar, merge, nameCountsIndex, clusters);
        try (Bundle bundle = new Bundle(store)) {
            Pull pull = new Pull(bundle, options, Clock.systemUTC());
            copies.clear();
            pull.run(copies::add);
            return pull.totals();
        }
    }
}
