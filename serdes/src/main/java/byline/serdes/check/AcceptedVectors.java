package byline.serdes.check;

import java.util.Set;

/**
 * The vectors that an application takes.
 *
 * @param models any of {@link EntityKind#SPECTER} and {@link EntityKind#SPECTER2}
 */
public record AcceptedVectors(Set<EntityKind> models, int dimension) {
    public AcceptedVectors {
        models = Set.copyOf(models);
    }
}
