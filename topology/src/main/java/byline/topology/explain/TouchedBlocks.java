package byline.topology.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.topology.cluster.Cluster;
import byline.topology.history.HistoryReader;
import byline.topology.history.Offsets;
import byline.topology.history.Stretch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds the blocks that a period can have changed, so that the others need not be sorted. A stamp's time is the
 * timestamp of one of its block's records, so each such block has a record dated in the period.
 */
final class TouchedBlocks {
    private static final int MAX_KEY_BYTES_HELD = 4 << 20;

    private final Set<String> keys = new HashSet<>();
    private long keyBytes;

    private TouchedBlocks() {}

    /** Empty if they are too many to hold, or if the period goes back to records without a timestamp. */
    static Optional<Set<String>> find(Cluster cluster, Admin admin, List<Stretch> history, Period period) {
        Instant since = period.since();
        if (since == null || !since.isAfter(Instant.EPOCH)) {
            return Optional.empty();
        }
        Map<TopicPartition, Long> firsts = Offsets.firstSince(
                admin, history.stream().map(Stretch::partition).toList(), since);
        List<Stretch> tails = new ArrayList<>();
        for (Stretch whole : history) {
            long first = firsts.getOrDefault(whole.partition(), -1L);
            if (first >= 0) {
                tails.add(new Stretch(whole.partition(), first, whole.end()));
            }
        }
        return new TouchedBlocks().read(cluster, tails, period);
    }

    private Optional<Set<String>> read(Cluster cluster, List<Stretch> tails, Period period) {
        try (HistoryReader reader = new HistoryReader(cluster)) {
            reader.read(tails, record -> {
                byte[] key = record.key();
                if (key != null && period.contains(record.timestamp()) && keys.add(new String(key, UTF_8))) {
                    keyBytes += key.length;
                    if (keyBytes > MAX_KEY_BYTES_HELD) {
                        reader.stop();
                    }
                }
            });
        }
        return keyBytes > MAX_KEY_BYTES_HELD ? Optional.empty() : Optional.of(keys);
    }
}
