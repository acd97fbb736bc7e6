package byline.cli.ingest;

import byline.serdes.event.PaperAuthor;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SignatureEvent;
import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Sends one Arrow dataset of either S2AND generation. Its files are verified before any of its rows is sent. */
final class ArrowImport {
    private final Dataset dataset;
    private final Map<Table, Rows> tables = new EnumMap<>(Table.class);
    private final ImportOptions options;
    private final Outbox outbox;
    private final Router router;

    private ArrowImport(DatasetFiles files, ImportOptions options, Outbox outbox) {
        dataset = files.dataset();
        this.options = options;
        this.outbox = outbox;
        router = new Router(outbox, options.seedsAs());
        for (Table table : Table.values()) {
            boolean required = table.isIndexed() && !table.isEmbedding();
            if (required || (dataset.has(table) && table != Table.QUERY_SIGNATURES)) {
                tables.put(table, new Rows(soundTable(files, table)));
            }
        }
    }

    /** Without a digest, only reading a table to its end shows that it is not damaged. */
    private static TableReader soundTable(DatasetFiles files, Table table) {
        if (files.dataset()
                        .digest(files.dataset().keyOf(table).orElse(table.key()))
                        .sha256()
                == null) {
            files.table(table).forEachRow(row -> {});
        }
        return files.table(table);
    }

    /** A damaged dataset counts as one bad entry, and the others are still sent. */
    static void send(Bundle bundle, ImportOptions options, Outbox outbox) {
        AtomicLong found = new AtomicLong();
        bundle.forEachMember(member -> {
            try {
                member.read().ifPresent(dataset -> {
                    found.incrementAndGet();
                    try (DatasetFiles files = dataset.open()) {
                        new ArrowImport(files, options, outbox).sendTables();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
            } catch (BundleException e) {
                found.incrementAndGet();
                outbox.reject(String.valueOf(e.getMessage()));
            }
        });
        if (found.get() == 0) {
            throw new BundleException(
                    bundle.root().location(""), "holds neither signatures.json nor an Arrow dataset or bundle");
        }
    }

    private interface RowSender {
        void send(Rows rows, int row) throws BadEntryException, IOException;
    }

    private void sendTables() throws IOException {
        read(Table.SIGNATURES, this::signature);
        try (AuthorSpool authors = new AuthorSpool()) {
            read(
                    Table.PAPER_AUTHORS,
                    (rows, row) -> authors.add(
                            rows.id("paper_id", row),
                            new PaperAuthor(
                                    Values.required("position", rows.whole("position", row)),
                                    Objects.requireNonNullElse(rows.text("author_name", row), ""))));
            read(Table.PAPERS, (rows, row) -> paper(rows, row, authors));
        }
        for (Table table : dataset.models()) {
            Optional<PaperPart> model = modelOf(table);
            if (model.isPresent()) {
                read(
                        table,
                        (rows, row) -> router.paper(PaperEvent.vector(
                                rows.id("paper_id", row), model.get(), rows.vector("embedding", row))));
            }
        }
        read(Table.CLUSTER_SEEDS, (rows, row) -> router.seed(rows.id("signature_id", row), rows.id("cluster_id", row)));
        read(
                Table.CLUSTER_SEED_DISALLOWS,
                (rows, row) -> router.constraint(
                        SeedEvent.disallow(rows.id("signature_id_1", row), rows.id("signature_id_2", row))));
        read(
                Table.PROFILE_EXCLUSIONS,
                (rows, row) -> router.constraint(SeedEvent.exclusion(
                        rows.id("anchor_signature_id", row), rows.id("excluded_signature_id", row))));
        read(
                Table.ALTERED_CLUSTER_SIGNATURES,
                (rows, row) -> router.constraint(SeedEvent.altered(rows.id("signature_id", row))));
        router.finish();
    }

    private void read(Table table, RowSender sender) throws IOException {
        Rows rows = tables.get(table);
        if (rows != null) {
            rows.forEach(outbox, row -> sender.send(rows, row));
        }
    }

    /** Outside a live bundle and its copies, a lone {@code specter.arrow} holds whichever model its maker chose. */
    private Optional<PaperPart> modelOf(Table table) {
        if (table == Table.SPECTER
                && dataset.models().size() == 1
                && dataset.block().isEmpty()) {
            return options.assumedModel(outbox);
        }
        PaperPart model = PaperPart.valueOf(table.name());
        if (!options.models().contains(model)) {
            outbox.note("the " + model + " vectors were not sent, because --embeddings does not list that model");
            return Optional.empty();
        }
        return Optional.of(model);
    }

    private void signature(Rows rows, int row) throws BadEntryException, IOException {
        SignatureEvent signature = SignatureEvent.builder(
                        rows.id("signature_id", row),
                        rows.id("paper_id", row),
                        Values.required("author_position", rows.whole("author_position", row)))
                .name(rows.text("author_first", row), rows.text("author_middle", row), rows.text("author_last", row))
                .suffix(rows.text("author_suffix", row))
                .affiliations(rows.texts("author_affiliations", row))
                .orcid(rows.text("author_orcid", row))
                .email(rows.text("author_email", row))
                .sourceAuthorIds(rows.texts("source_author_ids", row))
                .build();
        router.signature(rows.id("author_block", row), signature);
    }

    private void paper(Rows rows, int row, AuthorSpool authors) throws BadEntryException, IOException {
        String id = rows.id("paper_id", row);
        PaperEvent.Builder paper = PaperEvent.metadata(id)
                .title(rows.text("title", row))
                .hasAbstract(!Objects.requireNonNullElse(rows.text("abstract", row), "")
                        .isEmpty())
                .venue(rows.text("venue", row))
                .journalName(rows.text("journal_name", row))
                .year(rows.whole("year", row))
                .language(rows.text("predicted_language", row), rows.truth("is_reliable", row));
        authors.authorsOf(id).forEach(author -> paper.author(author.position(), author.authorName()));
        router.paper(paper.build());
    }
}
