package byline.topology.explain;

import byline.serdes.EventType;
import byline.serdes.check.EntityKind;
import byline.sinks.manifest.Coverage;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import byline.topology.block.Stamp;
import byline.topology.cluster.Topics;
import byline.topology.replay.BlockHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers the stories of a signature or a paper, and of the entities of its block that bear on it. */
final class Stories {
    private static final Comparator<Entity> BY_STAMP = Comparator.comparing(Entity::stamp);

    private final BlockHistory block;
    private final Topics topics;
    private final Coverage published;
    private final int losersShown;
    private final Obstacles obstacles;
    private final List<Story> stories = new ArrayList<>();

    Stories(BlockHistory block, Topics topics, Coverage published, int losersShown) {
        this.block = block;
        this.topics = topics;
        this.published = published;
        this.losersShown = losersShown;
        this.obstacles = new Obstacles(block);
    }

    static Story missing(EntityKind kind, Id id) {
        return new Story(kind, id.toString(), null, Story.State.MISSING, null, 0, List.of());
    }

    List<Story> ofSignature(Id id) {
        for (Entity signature : tellOrMiss(EntityKind.SIGNATURE, id)) {
            if (!signature.isDeleted()) {
                tellPaper(signature.citedPaper());
            }
        }
        for (EntityKind kind : EntityKind.values()) {
            if (kind.isPair()) {
                tell(
                        kind,
                        pair -> pair.id().firstOfPair().equals(id)
                                || pair.id().secondOfPair().equals(id));
            } else if (Entity.topicOf(kind) == EventType.SEED) {
                tell(kind, seed -> seed.id().equals(id));
            }
        }
        return stories;
    }

    List<Story> ofPaper(Id id) {
        tellPaper(id);
        tell(
                EntityKind.SIGNATURE,
                signature -> !signature.isDeleted() && signature.citedPaper().equals(id));
        return stories;
    }

    private void tellPaper(Id id) {
        tellOrMiss(EntityKind.METADATA, id);
        block.embeddings().models().forEach(model -> tellOrMiss(EntityKind.valueOf(model.name()), id));
    }

    private List<Entity> tellOrMiss(EntityKind kind, Id id) {
        List<Entity> winners = tell(kind, entity -> entity.id().equals(id));
        if (winners.isEmpty()) {
            stories.add(missing(kind, id));
        }
        return winners;
    }

    /** Adds the story of each entity whose winning event is wanted, and returns those events. */
    private List<Entity> tell(EntityKind kind, Predicate<Entity> wanted) {
        Map<Id, Field> fields = new LinkedHashMap<>();
        block.scan(kind, winner -> {
            if (wanted.test(winner)) {
                fields.put(winner.id().copy(), new Field(kind, winner.copy()));
            }
        });
        if (!fields.isEmpty()) {
            block.scanEvents(kind, event -> {
                Field field = fields.get(event.id());
                if (field != null) {
                    field.add(event);
                }
            });
        }
        fields.values().forEach(field -> stories.add(field.story()));
        return fields.values().stream().map(field -> field.winner).toList();
    }

    /** A winner and the events that it beat, of which only the latest are kept. */
    private final class Field {
        private final EntityKind kind;
        private final Entity winner;
        private final PriorityQueue<Entity> losers = new PriorityQueue<>(BY_STAMP);
        private Story.Outcome victory = Story.Outcome.WON_ALONE;
        private long count;

        Field(EntityKind kind, Entity winner) {
            this.kind = kind;
            this.winner = winner;
        }

        void add(Entity event) {
            count++;
            if (event.stamp().equals(winner.stamp())) {
                return;
            }
            if (victory != Story.Outcome.WON_BY_TIME) {
                victory = defeat(event) == Story.Outcome.LOST_BY_TIME
                        ? Story.Outcome.WON_BY_TIME
                        : Story.Outcome.WON_BY_VERSION;
            }
            losers.add(event.copy());
            if (losers.size() > losersShown) {
                losers.remove();
            }
        }

        Story story() {
            String obstacle = winner.isDeleted() ? null : obstacles.of(kind, winner);
            Story.State live = obstacle == null ? Story.State.PUBLISHED : Story.State.WITHHELD;
            return new Story(
                    kind,
                    Events.firstId(kind, winner.id()),
                    Events.otherId(kind, winner.id()),
                    winner.isDeleted() ? Story.State.DELETED : live,
                    obstacle,
                    count,
                    Stream.concat(losers.stream(), Stream.of(winner))
                            .sorted(BY_STAMP)
                            .map(this::entry)
                            .toList());
        }

        private Story.Entry entry(Entity event) {
            Stamp stamp = event.stamp();
            EventType type = Entity.topicOf(kind);
            Coverage.Span span = published.span(type.ordinal(), stamp.partition());
            return new Story.Entry(
                    new Origin(
                            topics.input(type), stamp.partition(), stamp.offset(), Instant.ofEpochMilli(stamp.time())),
                    stamp.equals(winner.stamp()) ? victory : defeat(event),
                    span != null && span.first() <= stamp.offset() && stamp.offset() <= span.last(),
                    Events.of(kind, event));
        }

        private Story.Outcome defeat(Entity loser) {
            if (Objects.equals(loser.versionOrNull(), winner.versionOrNull())) {
                return Story.Outcome.LOST_BY_TIME;
            }
            return loser.versionOrNull() == null ? Story.Outcome.LOST_UNVERSIONED : Story.Outcome.LOST_BY_VERSION;
        }
    }
}
