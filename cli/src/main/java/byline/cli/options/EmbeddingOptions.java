package byline.cli.options;

import byline.cli.console.UsageException;
import byline.serdes.check.EntityKind;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** Which vectors are accepted. */
public final class EmbeddingOptions {
    /** A vector of more floats than this cannot fit in a record. */
    private static final int MAX_DIMENSION = 250_000;

    @Option(
            names = "--embeddings",
            paramLabel = "MODELS",
            description = "The accepted models: specter2 (the default), specter, both with a comma between, or none.")
    private String models = "specter2";

    @Option(names = "--embedding-dimension", paramLabel = "N", description = "Numbers in a vector. Default: 768.")
    private int dimension = 768;

    /** The accepted models, in the order given. */
    public List<EntityKind> models() {
        return switch (models.replace(" ", "").toLowerCase(Locale.ROOT)) {
            case "none" -> List.of();
            case "specter2" -> List.of(EntityKind.SPECTER2);
            case "specter" -> List.of(EntityKind.SPECTER);
            case "specter2,specter" -> List.of(EntityKind.SPECTER2, EntityKind.SPECTER);
            case "specter,specter2" -> List.of(EntityKind.SPECTER, EntityKind.SPECTER2);
            default ->
                throw new UsageException("--embeddings takes 'specter2', 'specter', 'specter2,specter',"
                        + " 'specter,specter2' or 'none', not '" + models + "'");
        };
    }

    public int dimension() {
        if (dimension < 1 || dimension > MAX_DIMENSION) {
            throw new UsageException("--embedding-dimension must be from 1 to " + MAX_DIMENSION + ", not " + dimension);
        }
        return dimension;
    }
}
