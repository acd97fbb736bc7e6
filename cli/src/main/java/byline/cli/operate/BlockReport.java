package byline.cli.operate;

import static byline.cli.console.Counts.count;
import static byline.cli.console.Counts.number;
import static byline.cli.operate.Report.age;
import static byline.cli.operate.Report.quoted;

import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import byline.topology.explain.PublishedBlock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inspect} shows of a block's published generation.
 *
 * @param papersWithoutVector null if the bundle has no model
 * @param withheld rows by reason
 * @param retiredFiles how many replaced files the manifest still keeps for their readers
 */
record BlockReport(
        String block,
        String dataset,
        String manifestUri,
        long generation,
        Instant generatedAt,
        long signatures,
        long unseededSignatures,
        long papers,
        @Nullable Long papersWithoutVector,
        long withheldRows,
        Map<Withheld, Long> withheld,
        List<TableReport> tables,
        List<Source> sources,
        long retiredFiles) {

    /** A table, with the generation in which it last changed. */
    record TableReport(Table table, long rows, long changedIn, List<DatasetManifest.DataFile> files) {}

    /** The offsets of the block's first and last valid events in a partition. */
    record Source(String topic, int partition, long firstOffset, long lastOffset) {}

    static BlockReport of(PublishedBlock published, DatasetManifest manifest) {
        List<TableReport> tables = new ArrayList<>();
        for (Table table : Table.values()) {
            DatasetManifest.TableFiles files = manifest.tables().get(table);
            if (files != null) {
                long changedIn = manifest.changedIn().getOrDefault(table, manifest.generation());
                tables.add(new TableReport(table, manifest.rows(table), changedIn, files.files()));
            }
        }
        List<Source> sources = new ArrayList<>();
        for (Coverage.Span span : manifest.coverage().spans()) {
            String topic = manifest.lineage().topics().get(span.topic()).name();
            sources.add(new Source(topic, span.partition(), span.first(), span.last()));
        }
        long retired = 0;
        for (DatasetManifest.Retirement retirement : manifest.retired()) {
            retired += retirement.paths().size();
        }
        return new BlockReport(
                manifest.block(),
                published.dataset(),
                published.manifestUri(),
                manifest.generation(),
                manifest.generatedAt(),
                manifest.rows(Table.SIGNATURES),
                manifest.unseededSignatures(),
                manifest.rows(Table.PAPERS),
                manifest.lineage().embeddings().models().isEmpty() ? null : manifest.papersWithoutVector(),
                manifest.withheldRows(),
                new TreeMap<>(manifest.withheld()),
                tables,
                sources,
                retired);
    }

    Report text() {
        Report report = new Report()
                .field("block", quoted(block))
                .field("manifest", manifestUri)
                .field("generation", generation + ", written " + age(generatedAt, Instant.now()))
                .field(
                        "signatures",
                        number(signatures) + ", of which " + number(unseededSignatures) + " without a seed")
                .field(
                        "papers",
                        number(papers)
                                + (papersWithoutVector == null
                                        ? ""
                                        : ", of which " + number(papersWithoutVector) + " without a vector"))
                .field("withheld", count(withheldRows, "row"));
        for (Map.Entry<Withheld, Long> reason : withheld.entrySet()) {
            report.field("", reason.getKey().explanation() + ": " + number(reason.getValue()));
        }
        String label = "files";
        for (TableReport table : tables) {
            String rows = count(table.rows, "row") + ", ";
            for (DatasetManifest.DataFile file : table.files) {
                report.field(label, file.path() + ": " + rows + count(file.size(), "byte"));
                label = "";
                rows = "";
            }
        }
        report.field("retired", count(retiredFiles, "file"));
        label = "events";
        for (Source source : sources) {
            report.field(
                    label,
                    source.topic + " partition " + source.partition + " offsets " + source.firstOffset + " to "
                            + source.lastOffset);
            label = "";
        }
        return report;
    }
}
