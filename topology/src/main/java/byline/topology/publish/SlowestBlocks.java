package byline.topology.publish;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The ten blocks that took longest to refresh, each at its slowest. An entry leaves after an hour. */
public final class SlowestBlocks {
    /**
     * One refresh that wrote a generation.
     *
     * @param millis the time to encode it and hand it to the store
     * @param at when it was committed, in epoch milliseconds
     */
    public record Refresh(String block, long signatures, long millis, long bytes, long at) {}

    private static final int KEPT = 10;
    private static final long KEPT_MILLIS = Duration.ofHours(1).toMillis();
    private static final Comparator<Refresh> SLOWEST_FIRST =
            Comparator.comparingLong(Refresh::millis).reversed();

    private final List<Refresh> ranking = new ArrayList<>();

    public synchronized void add(Refresh refresh) {
        expire(refresh.at);
        ranking.removeIf(known -> known.block.equals(refresh.block) && known.millis <= refresh.millis);
        if (ranking.stream().noneMatch(known -> known.block.equals(refresh.block))) {
            ranking.add(refresh);
            ranking.sort(SLOWEST_FIRST);
            if (ranking.size() > KEPT) {
                ranking.remove(KEPT);
            }
        }
    }

    /** The slowest comes first. */
    public synchronized List<Refresh> asOf(long now) {
        expire(now);
        return List.copyOf(ranking);
    }

    private void expire(long now) {
        ranking.removeIf(known -> now - known.at > KEPT_MILLIS);
    }
}
