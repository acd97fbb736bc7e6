package byline.topology.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import byline.topology.cluster.TopicSetup;
import byline.topology.history.HistoryReader;
import byline.topology.history.Offsets;
import byline.topology.history.Stretch;
import byline.topology.streams.DeadLetter;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The records that an application refused, by the rule that they broke, most frequent first. */
public record DeadLetters(long total, List<Rule> rules) {
    /** A rule can quote a schema's field, so their number has no bound of its own. */
    private static final int MAX_RULES = 1_000;

    private static final String OTHER_RULES = "(other rules)";
    private static final String NO_RULE = "(not written by Byline)";

    /**
     * The records that broke one rule.
     *
     * @param first when the first was refused
     * @param topics how many came from each topic
     * @param examples the latest, oldest first
     */
    public record Rule(
            String rule, long count, Instant first, Instant last, Map<String, Long> topics, List<Example> examples) {}

    /**
     * One refused record.
     *
     * @param block its key, or null if it had none
     */
    public record Example(@Nullable String block, String reason, Origin origin) {}

    /** Reads the letters that were written in a period. An empty set of blocks means all. */
    public static DeadLetters read(Cluster cluster, String topic, Period period, Set<String> blocks, int examples) {
        Map<String, Tally> tallies = new HashMap<>();
        try (Admin admin = cluster.admin();
                HistoryReader reader = new HistoryReader(cluster)) {
            Map<String, TopicDescription> found = TopicSetup.existing(admin, List.of(topic));
            if (found.isEmpty()) {
                throw new ClusterException(
                        "there is no topic " + topic + "; byline run makes it, so check --application-id");
            }
            reader.read(Stretch.of(admin, Offsets.partitions(found.values())), letter -> {
                if (period.contains(letter.timestamp()) && isAmong(blocks, letter.key())) {
                    String rule = header(letter, DeadLetter.RULE).orElse(NO_RULE);
                    String kept = tallies.size() < MAX_RULES || tallies.containsKey(rule) ? rule : OTHER_RULES;
                    tallies.computeIfAbsent(kept, name -> new Tally(name, examples))
                            .add(letter);
                }
            });
        }
        List<Rule> rules = tallies.values().stream()
                .map(Tally::rule)
                .sorted(Comparator.comparingLong(Rule::count).reversed().thenComparing(Rule::rule))
                .toList();
        return new DeadLetters(rules.stream().mapToLong(Rule::count).sum(), rules);
    }

    private static boolean isAmong(Set<String> blocks, byte @Nullable [] key) {
        return blocks.isEmpty() || (key != null && blocks.contains(new String(key, UTF_8)));
    }

    private static Example example(ConsumerRecord<byte[], byte[]> letter) {
        byte[] key = letter.key();
        String block = key == null ? null : new String(key, 0, Math.min(key.length, 512), UTF_8);
        return new Example(block, header(letter, DeadLetter.REASON).orElse(NO_RULE), origin(letter));
    }

    /** A letter that does not say where it came from is its own origin. */
    private static Origin origin(ConsumerRecord<byte[], byte[]> letter) {
        try {
            return new Origin(
                    header(letter, DeadLetter.TOPIC).orElse(letter.topic()),
                    Integer.parseInt(header(letter, DeadLetter.PARTITION).orElse("")),
                    Long.parseLong(header(letter, DeadLetter.OFFSET).orElse("")),
                    Instant.ofEpochMilli(
                            Long.parseLong(header(letter, DeadLetter.TIMESTAMP).orElse(""))));
        } catch (NumberFormatException _) {
            return Origin.of(letter);
        }
    }

    /** Byline's headers follow the producer's own, which may have the same names. */
    private static Optional<String> header(ConsumerRecord<byte[], byte[]> letter, String name) {
        return Optional.ofNullable(letter.headers().lastHeader(name))
                .map(Header::value)
                .map(value -> new String(value, UTF_8));
    }

    private static final class Tally {
        private final String name;
        private final int examplesKept;
        private final LongSummaryStatistics times = new LongSummaryStatistics();
        private final Map<String, Long> topics = new TreeMap<>();
        private final ArrayDeque<Example> examples = new ArrayDeque<>();

        Tally(String name, int examplesKept) {
            this.name = name;
            this.examplesKept = examplesKept;
        }

        void add(ConsumerRecord<byte[], byte[]> letter) {
            Example example = example(letter);
            times.accept(letter.timestamp());
            topics.merge(example.origin().topic(), 1L, Long::sum);
            examples.add(example);
            if (examples.size() > examplesKept) {
                examples.remove();
            }
        }

        Rule rule() {
            return new Rule(
                    name,
                    times.getCount(),
                    Instant.ofEpochMilli(times.getMin()),
                    Instant.ofEpochMilli(times.getMax()),
                    topics,
                    List.copyOf(examples));
        }
    }
}
