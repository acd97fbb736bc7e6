package byline.topology.explain;

import byline.serdes.check.EntityKind;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import byline.topology.block.Verdicts;
import byline.topology.replay.BlockHistory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts into words what keeps an entity of one block from its table. */
final class Obstacles {
    private final BlockHistory block;
    private final Verdicts verdicts;
    private final Map<List<Object>, Optional<Entity>> winners = new HashMap<>();

    Obstacles(BlockHistory block) {
        this.block = block;
        this.verdicts = new Verdicts(block);
    }

    /** Null if the entity, which is not deleted, is published. */
    @Nullable
    String of(EntityKind kind, Entity entity) {
        Id id = entity.id();
        if (verdicts.isPublished(kind, id)) {
            return null;
        }
        return switch (kind) {
            case SIGNATURE -> ofPaper(entity.citedPaper().copy());
            case METADATA, SPECTER, SPECTER2 -> ofPaper(id);
            case ASSIGNMENT -> waitsFor(id);
            case PREDICTION -> ofPrediction(entity);
            case DISALLOW, EXCLUSION -> ofPair(id.firstOfPair(), id.secondOfPair());
            case ALTERED -> isPublished(id) ? "it waits for its signature to have a seed" : waitsFor(id);
        };
    }

    private String ofPaper(Id paper) {
        Optional<Entity> metadata = winner(EntityKind.METADATA, paper);
        String waits = "it waits for metadata of the paper \"" + paper + "\"";
        if (metadata.isEmpty()) {
            return waits + ", which has not arrived in this block";
        } else if (metadata.get().isDeleted()) {
            return waits + ", which was deleted";
        } else if (!metadata.get().isAuthored()) {
            return waits + " with an author whose name is not blank";
        }
        return "it waits for a signature that cites the paper \"" + paper + "\"";
    }

    private String ofPrediction(Entity prediction) {
        Id id = prediction.id();
        if (prediction.isOverruledBy(winner(EntityKind.ASSIGNMENT, id).orElse(null))) {
            return "the signature's assignment was deleted after it, so it waits to be sent again";
        } else if (!isPublished(id)) {
            return waitsFor(id);
        }
        return verdicts.isPublished(EntityKind.ASSIGNMENT, id)
                ? "the signature's assignment outranks it"
                : "it would put both signatures of a disallowed pair or an exclusion in one cluster";
    }

    private String ofPair(Id first, Id second) {
        if (isPublished(first) && isPublished(second)) {
            return "both signatures are assigned to one cluster";
        }
        return waitsFor(isPublished(first) ? second : first);
    }

    private boolean isPublished(Id signature) {
        return verdicts.isPublished(EntityKind.SIGNATURE, signature);
    }

    private static String waitsFor(Id signature) {
        return "it waits for the signature \"" + signature + "\" to be published";
    }

    private Optional<Entity> winner(EntityKind kind, Id id) {
        return winners.computeIfAbsent(List.of(kind, id), key -> {
            List<Entity> found = new ArrayList<>();
            block.scan(kind, entity -> {
                if (entity.id().equals(id)) {
                    found.add(entity.copy());
                }
            });
            return found.stream().findFirst();
        });
    }
}
