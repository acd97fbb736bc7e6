package byline.sinks.table;

import static byline.sinks.table.Column.Type.BOOLEAN;
import static byline.sinks.table.Column.Type.INT64;
import static byline.sinks.table.Column.Type.TEXT;
import static byline.sinks.table.Column.Type.TEXT_LIST;
import static byline.sinks.table.Column.Type.VECTOR;
import static byline.sinks.table.Column.optional;
import static byline.sinks.table.Column.required;

import java.util.List;
import java.util.Locale;
import org.apache.arrow.vector.types.pojo.Schema;

/** Every table of an S2AND dataset: its name, columns, lookup key and batch limit. */
@SuppressWarnings("ImmutableEnumChecker") // The list of columns is unmodifiable.
public enum Table {
    SIGNATURES(
            16_384,
            required("signature_id", TEXT),
            required("paper_id", TEXT),
            optional("author_first", TEXT),
            optional("author_middle", TEXT),
            optional("author_last", TEXT),
            optional("author_suffix", TEXT),
            optional("author_affiliations", TEXT_LIST),
            optional("author_orcid", TEXT),
            required("author_position", INT64),
            optional("author_block", TEXT),
            optional("author_email", TEXT),
            optional("source_author_ids", TEXT_LIST)),
    PAPERS(
            16_384,
            required("paper_id", TEXT),
            optional("title", TEXT),
            optional("abstract", TEXT),
            optional("venue", TEXT),
            optional("journal_name", TEXT),
            optional("year", INT64),
            optional("predicted_language", TEXT),
            optional("is_reliable", BOOLEAN)),
    PAPER_AUTHORS(16_384, required("paper_id", TEXT), required("position", INT64), required("author_name", TEXT)),
    SPECTER(2_048, required("paper_id", TEXT), required("embedding", VECTOR)),
    SPECTER2(2_048, required("paper_id", TEXT), required("embedding", VECTOR)),
    CLUSTER_SEEDS(required("signature_id", TEXT), required("cluster_id", TEXT)),
    CLUSTER_SEED_DISALLOWS(required("signature_id_1", TEXT), required("signature_id_2", TEXT)),
    ALTERED_CLUSTER_SIGNATURES(required("signature_id", TEXT)),
    PROFILE_EXCLUSIONS(required("anchor_signature_id", TEXT), required("excluded_signature_id", TEXT)),
    QUERY_SIGNATURES(required("signature_id", TEXT), required("query_view", TEXT), required("query_author", TEXT));

    private final String key = name().toLowerCase(Locale.ROOT);
    private final int maxBatchRows;
    private final List<Column> columns;

    Table(Column... columns) {
        this(Integer.MAX_VALUE, columns);
    }

    Table(int maxBatchRows, Column... columns) {
        this.maxBatchRows = maxBatchRows;
        this.columns = List.of(columns);
    }

    /** The path key under which a manifest lists the index of the table that it lists under {@code pathKey}. */
    public static String indexKey(String pathKey) {
        return pathKey + "_batch_index";
    }

    /** The table's name, and the stem of its file. */
    public String key() {
        return key;
    }

    public List<Column> columns() {
        return columns;
    }

    /** Whether S2AND looks rows up through a batch index. The other tables are small, and left out when empty. */
    public boolean isIndexed() {
        return maxBatchRows != Integer.MAX_VALUE;
    }

    public boolean isEmbedding() {
        return this == SPECTER || this == SPECTER2;
    }

    /** The column that the batch index covers. */
    public String lookupKey() {
        return columns.getFirst().name();
    }

    public int maxBatchRows() {
        return maxBatchRows;
    }

    public String fileName() {
        return key + ".arrow";
    }

    public String indexFileName() {
        return key + "." + indexKey(isEmbedding() ? SPECTER.key : key) + ".bin";
    }

    public Schema schema(int dimension) {
        return new Schema(
                columns.stream().map(column -> column.field(dimension)).toList());
    }
}
