package byline.cli.options;

import static java.util.Objects.requireNonNullElse;

import byline.cli.console.UsageException;
import byline.serdes.check.EntityKind;
import byline.sinks.manifest.Embeddings;
import byline.sinks.table.Table;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which vectors are accepted. */
public final class EmbeddingOptions {
    /** A vector of more floats than this cannot fit in a record. */
    private static final int MAX_DIMENSION = 250_000;

    @Option(
            names = "--embeddings",
            paramLabel = "MODELS",
            description = "The accepted models: specter2 (the default), specter, both with a comma between, or none.")
    private @Nullable String models;

    @Option(names = "--embedding-dimension", paramLabel = "N", description = "Numbers in a vector. Default: 768.")
    private @Nullable Integer dimension;

    /** Whether the user gave either option. */
    public boolean given() {
        return models != null || dimension != null;
    }

    public Embeddings accepted() {
        return new Embeddings(
                models().stream().map(model -> Table.valueOf(model.name())).toList(), dimension());
    }

    /** The accepted models, in the order given. */
    public List<EntityKind> models() {
        return switch (requireNonNullElse(models, "specter2").replace(" ", "").toLowerCase(Locale.ROOT)) {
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
        int numbers = requireNonNullElse(dimension, 768);
        if (numbers < 1 || numbers > MAX_DIMENSION) {
            throw new UsageException("--embedding-dimension must be from 1 to " + MAX_DIMENSION + ", not " + numbers);
        }
        return numbers;
    }
}
