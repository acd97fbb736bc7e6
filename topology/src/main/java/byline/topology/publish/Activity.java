package byline.topology.publish;

import byline.sinks.commit.Outcome;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** What this process has done since it started. Any thread may add or read. Work that is redone counts again. */
public final class Activity {
    /** The things that are counted. */
    public enum Count {
        /** Valid events that were merged, losers included. */
        EVENTS,
        LOSING_EVENTS,
        DEAD_LETTERS,
        /** Blocks that got a new generation. */
        COMMITS,
        /** Commits that another writer got ahead of, or whose outcome was unknown. */
        CONFLICTS,
        /** Attempts that the store failed. */
        FAILURES,
        OBJECTS_WRITTEN,
        BYTES_WRITTEN,
        FILES_REMOVED
    }

    private static final int RULES_KEPT = 100;

    private final List<LongAdder> counts =
            Stream.of(Count.values()).map(count -> new LongAdder()).toList();
    private final Map<String, Long> brokenRules = new ConcurrentHashMap<>();
    private final SlowestBlocks slowest = new SlowestBlocks();

    public void add(Count count, long amount) {
        counts.get(count.ordinal()).add(amount);
    }

    public long get(Count count) {
        return counts.get(count.ordinal()).sum();
    }

    public void rejected(String rule) {
        add(Count.DEAD_LETTERS, 1);
        if (brokenRules.size() < RULES_KEPT || brokenRules.containsKey(rule)) {
            brokenRules.merge(rule, 1L, Long::sum);
        }
    }

    public void published(Outcome.Published outcome) {
        if (outcome.objects() > 0) {
            add(Count.COMMITS, 1);
            add(Count.OBJECTS_WRITTEN, outcome.objects());
            add(Count.BYTES_WRITTEN, outcome.bytes());
        }
    }

    /** Also ranks the block by the {@code millis} that its refresh took. */
    public void published(Outcome.Published outcome, long millis, long now) {
        published(outcome);
        if (outcome.objects() > 0) {
            DatasetManifest manifest = outcome.current().manifest();
            slowest.add(new SlowestBlocks.Refresh(
                    manifest.block(), manifest.rows(Table.SIGNATURES), millis, outcome.bytes(), now));
        }
    }

    /** How many records broke each rule, for the first hundred rules. */
    public Map<String, Long> brokenRules() {
        return Map.copyOf(brokenRules);
    }

    public SlowestBlocks slowest() {
        return slowest;
    }
}
