package byline.topology.model;

import byline.serdes.event.Event;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SignatureEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;

/** Makes topics full of events about so few entities that every rule comes into play. */
public final class RandomHistory {
    private static final List<String> BLOCKS = List.of("a quill", "a", "A Quill", "é/../李");
    /** Some are prefixes of others, and the last two sort one way in UTF-8 and the other way in UTF-16. */
    private static final List<String> SIGNATURES = List.of("s1", "s10", "Ｓ", "𠮷", "s2", "1s");

    private static final List<String> PAPERS = List.of("p1", "p10", "é", "p2");
    private static final List<String> NAMES =
            List.of("Ada", " Bo ", "李", "\u200b", "", " \t", "\u00a0\u3000", "\u001f");
    private static final List<String> TEXTS = Arrays.asList(null, "", "ink", " Tinte\n", "墨𠮷");
    private static final List<Long> VERSIONS = List.of(Long.MIN_VALUE, -1L, 0L, 1L, 1L, 2L, Long.MAX_VALUE);

    private final Random random;
    private final List<String> signatures;
    private final List<String> papers;
    private final double versioned;
    private final double deleted;
    private final List<Event> events = new ArrayList<>();

    private RandomHistory(Random random) {
        this.random = random;
        this.signatures = SIGNATURES.subList(0, 3 + random.nextInt(SIGNATURES.size() - 2));
        this.papers = PAPERS.subList(0, 1 + random.nextInt(PAPERS.size()));
        this.versioned = pick(List.of(0.0, 0.1, 0.6));
        this.deleted = pick(List.of(0.1, 0.25));
    }

    /** The records, in the order in which they were sent. Timestamps drift upwards, tie, and jump both ways. */
    public static List<Sent> of(Random random, int records) {
        RandomHistory history = new RandomHistory(random);
        List<String> blocks = BLOCKS.subList(0, 2 + random.nextInt(BLOCKS.size() - 1));
        int[] partitions = random.ints(3, 1, 5).toArray();
        long[][] offsets = new long[3][4];
        List<Sent> sent = new ArrayList<>();
        for (int i = 0; i < records; i++) {
            boolean valid = random.nextInt(25) > 0;
            Event event = valid ? history.event() : history.badEvent();
            int topic = event.type().ordinal();
            int partition = random.nextInt(partitions[topic]);
            long timestamp = i / 8L + (valid && random.nextInt(10) > 0 ? random.nextInt(3) : random.nextInt(20));
            // Transaction markers leave gaps.
            long offset = offsets[topic][partition] + random.nextInt(2);
            offsets[topic][partition] = offset + 1;
            sent.add(new Sent(history.pick(blocks), event, partition, offset, timestamp, valid));
        }
        return sent;
    }

    /** The same records in blocks and at offsets of their own, so that they can share topics with other parts. */
    public static List<Sent> apart(int part, List<Sent> records) {
        return records.stream()
                .map(sent -> new Sent(
                        sent.block() + part,
                        sent.event(),
                        sent.partition(),
                        sent.offset() + part * 1_000_000L,
                        sent.timestamp(),
                        sent.valid()))
                .toList();
    }

    /** The records as a consumer might get them: each partition in order, and the partitions in bursts. */
    public static List<Sent> interleave(List<Sent> records, Random random) {
        Map<Integer, Queue<Sent>> partitions = new TreeMap<>();
        records.stream()
                .sorted(Comparator.comparingLong(Sent::offset))
                .forEach(sent -> partitions
                        .computeIfAbsent(sent.partition() * 3 + sent.topic(), key -> new ArrayDeque<>())
                        .add(sent));
        List<Queue<Sent>> left = new ArrayList<>(partitions.values());
        List<Sent> order = new ArrayList<>();
        int longestBurst = 1 << random.nextInt(7);
        while (!left.isEmpty()) {
            Queue<Sent> partition = left.get(random.nextInt(left.size()));
            for (int burst = 1 + random.nextInt(longestBurst); burst > 0 && !partition.isEmpty(); burst--) {
                order.add(partition.remove());
            }
            left.removeIf(Queue::isEmpty);
        }
        return order;
    }

    private Event event() {
        Event event = !events.isEmpty() && random.nextInt(6) == 0 ? pick(events) : newEvent();
        events.add(event);
        return (random.nextDouble() < deleted ? event.asDelete() : event)
                .withVersion(random.nextDouble() < versioned ? pick(VERSIONS) : null);
    }

    private Event newEvent() {
        List<String> two = shuffled(signatures);
        String id = two.get(0);
        String cluster = pick(List.of("c", "c", "ç2"));
        return switch (random.nextInt(17)) {
            case 0, 1, 2, 3 -> signature(id);
            case 4, 5, 6 -> metadata();
            case 7 -> PaperEvent.vector(pick(papers), PaperPart.SPECTER, vector());
            case 8 -> PaperEvent.vector(pick(papers), PaperPart.SPECTER2, vector());
            case 9 -> SeedEvent.assignment(id, cluster);
            case 10 ->
                random.nextBoolean()
                        ? SeedEvent.assignment(id, cluster)
                        : SeedEvent.assignment(id, cluster).asDelete();
            case 11, 12, 13 -> SeedEvent.prediction(id, cluster);
            case 14 -> SeedEvent.disallow(id, two.get(1));
            case 15 -> SeedEvent.exclusion(id, two.get(1));
            default -> SeedEvent.altered(id);
        };
    }

    private Event badEvent() {
        String id = pick(signatures);
        return pick(List.<Event>of(
                        SignatureEvent.builder(id, " ", 0).build(),
                        PaperEvent.metadata(pick(papers)).year(1L << 31).build(),
                        PaperEvent.vector(pick(papers), PaperPart.SPECTER2, new float[] {0, Float.NaN, 0}),
                        SeedEvent.disallow(id, id),
                        SeedEvent.prediction(id, "")))
                .withVersion(Long.MAX_VALUE);
    }

    private Event signature(String id) {
        return SignatureEvent.builder(id, pick(papers), random.nextInt(4))
                .name(pick(TEXTS), pick(TEXTS), pick(TEXTS))
                .suffix(pick(TEXTS))
                .affiliations(shuffled(NAMES).subList(0, random.nextInt(3)))
                .orcid(pick(TEXTS))
                .email(pick(TEXTS))
                .sourceAuthorIds(shuffled(NAMES).subList(0, random.nextInt(3)))
                .build();
    }

    private Event metadata() {
        PaperEvent.Builder paper = PaperEvent.metadata(pick(papers))
                .title(pick(TEXTS))
                .hasAbstract(random.nextBoolean())
                .venue(pick(TEXTS))
                .journalName(pick(TEXTS))
                .year(pick(Arrays.asList(null, 1999, -5, Integer.MAX_VALUE)))
                .language(pick(TEXTS), pick(Arrays.asList(null, true, false)));
        shuffled(List.of(0L, 1L, 2L, 7L, 300L))
                .subList(0, random.nextInt(10) == 0 ? 0 : 2 + random.nextInt(4))
                .forEach(position -> paper.author(position, pick(NAMES)));
        return paper.build();
    }

    private float[] vector() {
        return new float[] {random.nextFloat(), pick(List.of(0f, -0f, Float.MIN_VALUE)), -Float.MAX_VALUE};
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
