package byline.sinks.simulation;

import byline.sinks.commit.BlockContent;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Lineage;
import byline.sinks.table.Column;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One block's events in two topics, each of which feeds one table. An event is that table's new number of rows, so that
 * blocks empty and fill, tables return to earlier bytes, and some events change nothing.
 */
final class History {
    static final List<Table> FED = List.of(Table.SIGNATURES, Table.CLUSTER_SEEDS);
    static final List<Table> TABLES = List.of(Table.SIGNATURES, Table.CLUSTER_SEEDS, Table.PAPERS, Table.PAPER_AUTHORS);
    static final Lineage LINEAGE = new Lineage(
            List.of(new Lineage.Topic("signatures", "1"), new Lineage.Topic("seeds", "2")),
            new Embeddings(List.of(), 0));

    private static final Map<String, String> DIGESTS = new ConcurrentHashMap<>();

    /** How many events of each topic have been read. */
    record Position(int signatures, int seeds) {
        static final Position START = new Position(0, 0);

        static Position of(Coverage coverage) {
            return new Position(read(coverage, 0), read(coverage, 1));
        }

        private static int read(Coverage coverage, int topic) {
            Coverage.Span span = coverage.span(topic, 0);
            return span == null ? 0 : (int) span.last() + 1;
        }

        int in(int topic) {
            return topic == 0 ? signatures : seeds;
        }

        boolean covers(Position other) {
            return signatures >= other.signatures && seeds >= other.seeds;
        }
    }

    final String block;
    final String dataset;

    private final List<List<Integer>> topics = List.of(new ArrayList<>(), new ArrayList<>());

    History(String block) {
        this.block = block;
        this.dataset = DatasetName.of(block);
    }

    void append(int topic, int rows) {
        topics.get(topic).add(rows);
    }

    Position end() {
        return new Position(topics.get(0).size(), topics.get(1).size());
    }

    int rows(Table table, Position at) {
        int topic = FED.indexOf(table);
        return topic < 0 || at.in(topic) == 0 ? 0 : topics.get(topic).get(at.in(topic) - 1);
    }

    /** The digest that a table must have, found without the commit code, or null if it must be left out. */
    String digest(Table table, Position at) {
        int rows = rows(table, at);
        if (rows == 0 && !table.isIndexed()) {
            return null;
        }
        return DIGESTS.computeIfAbsent(table.key() + rows, key -> {
            TableWriter writer = new TableWriter(table, 0);
            writer.begin(() -> null);
            fill(writer, rows);
            writer.end();
            return writer.spool().finish();
        });
    }

    private static void fill(TableWriter writer, int rows) {
        for (int row = 0; row < rows; row++) {
            for (Column column : writer.table().columns()) {
                if (!column.required()) {
                    writer.missing();
                } else if (column.type() == Column.Type.INT64) {
                    writer.int64(row);
                } else {
                    writer.text("id" + row);
                }
            }
        }
    }

    BlockContent at(Position position) {
        return new BlockContent() {
            @Override
            public String block() {
                return block;
            }

            @Override
            public Coverage coverage() {
                List<Coverage.Span> spans = new ArrayList<>();
                for (int topic = 0; topic < FED.size(); topic++) {
                    if (position.in(topic) > 0) {
                        spans.add(new Coverage.Span(topic, 0, 0, position.in(topic) - 1L));
                    }
                }
                return new Coverage(spans);
            }

            @Override
            public Set<Table> changedSince(Coverage earlier) {
                Set<Table> changed = EnumSet.noneOf(Table.class);
                for (int topic = 0; topic < FED.size(); topic++) {
                    if (Position.of(earlier).in(topic) != position.in(topic)) {
                        changed.add(FED.get(topic));
                    }
                }
                return changed;
            }

            @Override
            public void write(Set<Table> wanted, TableSink sink) {
                TABLES.stream().filter(wanted::contains).forEach(table -> {
                    TableWriter writer = sink.begin(table);
                    fill(writer, rows(table, position));
                    sink.end(writer);
                });
            }
        };
    }
}
