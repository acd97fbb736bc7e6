package byline.topology.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.event.Event;
import byline.serdes.event.PaperAuthor;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What events mean, in the plainest way: it sorts a block's whole history, and shares no logic with the product. */
final class BlockModel {
    /** What Python's {@code strip} removes. */
    private static final String BLANK =
            "[\\t-\\r\\x1c-\\x20\\x85\\xa0\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}\\x{202f}\\x{205f}\\x{3000}]*";

    private static final Comparator<Long> BY_VERSION = Comparator.nullsFirst(Comparator.naturalOrder());

    private record Name(Object kind, List<String> ids) {}

    private record Winner(Event event, int place) {}

    /** Rows by table. Only the signatures' order is prescribed. */
    final Map<Table, List<List<?>>> tables = new EnumMap<>(Table.class);

    final Map<Withheld, Long> withheld = new EnumMap<>(Withheld.class);

    /** In the order of each entity's first event. */
    private final Map<Name, Winner> winners = new LinkedHashMap<>();

    /** Takes the valid events of one block. */
    BlockModel(String block, List<Sent> history) {
        List<Sent> ordered = history.stream()
                .sorted(Comparator.<Sent>comparingLong(sent -> stampTime(sent, history))
                        .thenComparingInt(Sent::partition)
                        .thenComparingLong(Sent::offset))
                .toList();
        for (int place = 0; place < ordered.size(); place++) {
            Event event = ordered.get(place).event();
            winners.merge(
                    nameOf(event),
                    new Winner(event, place),
                    (held, later) ->
                            BY_VERSION.compare(later.event.version(), held.event.version()) >= 0 ? later : held);
        }
        Set<String> signatures = resolvePapers(block);
        resolveSeeds(signatures);
        withheld.values().removeIf(count -> count == 0);
    }

    /** The highest timestamp that the block's valid events in that partition had reached. */
    static long stampTime(Sent sent, List<Sent> history) {
        long time = 0;
        for (Sent other : history) {
            if (other.partition() == sent.partition()
                    && other.topic() == sent.topic()
                    && other.offset() <= sent.offset()) {
                time = Math.max(time, other.timestamp());
            }
        }
        return time;
    }

    private static Name nameOf(Event event) {
        if (event instanceof SignatureEvent signature) {
            return new Name("signature", List.of(signature.signatureId()));
        }
        if (event instanceof PaperEvent paper) {
            return new Name(paper.part(), List.of(paper.paperId()));
        }
        SeedEvent seed = (SeedEvent) event;
        return new Name(
                seed.kind(),
                switch (seed.kind()) {
                    case DISALLOW ->
                        Stream.of(seed.signatureId(), seed.otherSignatureId())
                                .sorted((one, other) ->
                                        Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8)))
                                .toList();
                    case EXCLUSION -> List.of(seed.signatureId(), seed.otherSignatureId());
                    default -> List.of(seed.signatureId());
                });
    }

    /** Returns the ids of the published signatures. */
    private Set<String> resolvePapers(String block) {
        Map<String, PaperEvent> metadata = new HashMap<>();
        live(PaperPart.METADATA, PaperEvent.class).forEach(paper -> metadata.put(paper.paperId(), paper));
        List<SignatureEvent> all = live("signature", SignatureEvent.class);
        List<SignatureEvent> withPaper =
                all.stream().filter(s -> metadata.containsKey(s.paperId())).toList();
        List<SignatureEvent> signatures = withPaper.stream()
                .filter(s -> !named(metadata.get(s.paperId())).isEmpty())
                .toList();
        Set<String> cited = signatures.stream().map(SignatureEvent::paperId).collect(Collectors.toSet());

        withheld.put(Withheld.SIGNATURES_WITHOUT_PAPER, (long) all.size() - withPaper.size());
        publish(
                Table.SIGNATURES,
                signatures.stream().map(s -> row(s, block)),
                Withheld.SIGNATURES_WITHOUT_AUTHORS,
                withPaper.size());
        publish(Table.PAPERS, cited.stream().map(id -> row(metadata.get(id))), Withheld.PAPERS, metadata.size());
        tables.put(
                Table.PAPER_AUTHORS,
                cited.stream()
                        .flatMap(id -> named(metadata.get(id)).stream()
                                .<List<?>>map(author -> List.of(id, author.position(), author.authorName())))
                        .toList());
        publishVectors(PaperPart.SPECTER, cited, Table.SPECTER, Withheld.SPECTER_VECTORS);
        publishVectors(PaperPart.SPECTER2, cited, Table.SPECTER2, Withheld.SPECTER2_VECTORS);
        return signatures.stream().map(SignatureEvent::signatureId).collect(Collectors.toSet());
    }

    private void publishVectors(PaperPart model, Set<String> cited, Table table, Withheld reason) {
        List<PaperEvent> vectors = live(model, PaperEvent.class);
        Stream<List<?>> rows = vectors.stream()
                .filter(vector -> cited.contains(vector.paperId()))
                .map(vector -> List.of(
                        vector.paperId(),
                        IntStream.range(0, Application.DIMENSION)
                                .mapToObj(i -> vector.embedding()[i])
                                .toList()));
        publish(table, rows, reason, vectors.size());
    }

    private void resolveSeeds(Set<String> signatures) {
        Map<String, String> assigned = new HashMap<>();
        live(SeedKind.ASSIGNMENT, SeedEvent.class).forEach(seed -> assigned.put(seed.signatureId(), seed.clusterId()));
        Map<String, String> seeds = new HashMap<>(assigned);
        List<SeedEvent> predictions = live(SeedKind.PREDICTION, SeedEvent.class);
        for (SeedEvent prediction : predictions) {
            Winner claim = winners.get(new Name(SeedKind.ASSIGNMENT, List.of(prediction.signatureId())));
            if (claim == null || (claim.event.deleted() && claim.place < winners.get(nameOf(prediction)).place)) {
                seeds.put(prediction.signatureId(), prediction.clusterId());
            }
        }
        seeds.keySet().retainAll(signatures);
        List<String> givingWay = Stream.concat(
                        liveIds(SeedKind.DISALLOW).stream(), liveIds(SeedKind.EXCLUSION).stream())
                .filter(pair -> together(pair, seeds))
                .flatMap(List::stream)
                .filter(id -> !assigned.containsKey(id))
                .toList();
        givingWay.forEach(seeds::remove);

        long claimed = seeds.keySet().stream().filter(assigned::containsKey).count();
        withheld.put(Withheld.ASSIGNMENTS, assigned.size() - claimed);
        Stream<List<?>> rows = seeds.entrySet().stream().map(seed -> List.of(seed.getKey(), seed.getValue()));
        publish(Table.CLUSTER_SEEDS, rows, Withheld.PREDICTIONS, predictions.size() + claimed);
        publishPairs(liveIds(SeedKind.DISALLOW), signatures, seeds, Table.CLUSTER_SEED_DISALLOWS, Withheld.DISALLOWS);
        publishPairs(liveIds(SeedKind.EXCLUSION), signatures, seeds, Table.PROFILE_EXCLUSIONS, Withheld.EXCLUSIONS);
        List<List<String>> marks = liveIds(SeedKind.ALTERED);
        publish(
                Table.ALTERED_CLUSTER_SIGNATURES,
                marks.stream().filter(seeds.keySet()::containsAll),
                Withheld.ALTERED_MARKS,
                marks.size());
    }

    private void publishPairs(
            List<List<String>> pairs, Set<String> signatures, Map<String, String> seeds, Table table, Withheld reason) {
        publish(
                table,
                pairs.stream().filter(pair -> signatures.containsAll(pair) && !together(pair, seeds)),
                reason,
                pairs.size());
    }

    /** The candidates that have no row are withheld. */
    private void publish(Table table, Stream<? extends List<?>> rows, Withheld reason, long candidates) {
        List<List<?>> published = new ArrayList<>(rows.toList());
        withheld.put(reason, candidates - published.size());
        if (table.isIndexed() || !published.isEmpty()) {
            tables.put(table, published);
        }
    }

    private <E extends Event> List<E> live(Object kind, Class<E> type) {
        return winners.entrySet().stream()
                .filter(entry -> entry.getKey().kind.equals(kind)
                        && !entry.getValue().event.deleted())
                .map(entry -> type.cast(entry.getValue().event))
                .toList();
    }

    private List<List<String>> liveIds(SeedKind kind) {
        return live(kind, SeedEvent.class).stream()
                .map(seed -> nameOf(seed).ids)
                .toList();
    }

    private static boolean together(List<String> pair, Map<String, String> seeds) {
        return seeds.containsKey(pair.get(0)) && seeds.get(pair.get(0)).equals(seeds.get(pair.get(1)));
    }

    private static List<PaperAuthor> named(PaperEvent paper) {
        return paper.authors().stream()
                .filter(author -> !author.authorName().matches(BLANK))
                .sorted(Comparator.comparingLong(PaperAuthor::position))
                .toList();
    }

    private static List<?> row(SignatureEvent s, String block) {
        return Arrays.asList(
                s.signatureId(),
                s.paperId(),
                s.authorFirst(),
                s.authorMiddle(),
                s.authorLast(),
                s.authorSuffix(),
                s.authorAffiliations(),
                s.authorOrcid(),
                s.authorPosition(),
                block,
                s.authorEmail(),
                s.sourceAuthorIds());
    }

    private static List<?> row(PaperEvent p) {
        return Arrays.asList(
                p.paperId(),
                p.title(),
                p.hasAbstract() ? "Has Abstract" : "",
                p.venue(),
                p.journalName(),
                p.year(),
                p.predictedLanguage(),
                p.isReliable());
    }
}
