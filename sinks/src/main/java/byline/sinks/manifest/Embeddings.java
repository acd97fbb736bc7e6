package byline.sinks.manifest;

import byline.sinks.table.Table;
import java.util.List;
import java.util.stream.Collectors;

/** The options that shape the tables: which embedding models have one, the selected model first, and their dimension. */
public record Embeddings(List<Table> models, int dimension) {
    public Embeddings {
        models = List.copyOf(models);
        dimension = models.isEmpty() ? 0 : dimension;
    }

    /** The keys under which a manifest lists a table: two for SPECTER2 when it is selected, and otherwise one. */
    public List<String> pathKeys(Table table) {
        if (!table.isEmbedding()) {
            return List.of(table.key());
        }
        boolean selected = models.indexOf(table) == 0;
        if (table == Table.SPECTER) {
            return List.of(selected ? "specter" : "specter1");
        }
        return selected ? List.of("specter", "specter2") : List.of("specter2");
    }

    /** As the options that give it. */
    @Override
    public String toString() {
        return models.isEmpty()
                ? "--embeddings none"
                : models.stream().map(Table::key).collect(Collectors.joining(",", "--embeddings ", ""))
                        + " --embedding-dimension " + dimension;
    }
}
