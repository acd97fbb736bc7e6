package byline.sinks.validate;

import byline.sinks.read.AnswerKey;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Fault;
import byline.sinks.read.Keys;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Checks one generation of one dataset, each table after those that it refers to. */
final class DatasetCheck {
    private final DatasetFiles files;
    private final Dataset dataset;
    private final Requirements requirements;
    private final Findings findings;
    private final ManifestCheck manifest;
    private final Checksums checksums = new Checksums();
    /** By path, since two keys may name one file. Empty for a file that could not be read to its end. */
    private final Map<String, Optional<TableScan>> scans = new HashMap<>();

    private final List<Runnable> onceHashed = new ArrayList<>();

    DatasetCheck(DatasetFiles files, Requirements requirements, Findings findings) {
        this.files = files;
        this.dataset = files.dataset();
        this.requirements = requirements;
        this.findings = findings;
        this.manifest = new ManifestCheck(dataset, findings);
    }

    static List<String> keysOf(Dataset dataset) {
        List<String> keys = new ArrayList<>();
        for (String key : dataset.tableKeys()) {
            keys.add(key);
            keys.add(Table.indexKey(key));
        }
        keys.add(Dataset.CLUSTERS);
        keys.retainAll(dataset.paths().keySet());
        return keys;
    }

    void run() {
        manifest.checkFields(requirements);
        Map<String, OpenFile> present = openFiles();
        PaperRules papers = new PaperRules(dataset, findings);
        SeedRules seeds = new SeedRules(dataset.format(), dataset.has(Table.CLUSTER_SEEDS));
        scan(present, Table.PAPERS.key(), papers::papers);
        scan(present, Table.SIGNATURES.key(), scan -> seeds.signatures(papers.signatures(scan)));
        scan(present, Table.PAPER_AUTHORS.key(), papers::authors);
        scan(present, Dataset.SELECTED_EMBEDDING, scan -> papers.vectors(scan, requirements.completeEmbeddings()));
        for (String key : dataset.tableKeys()) {
            if (!key.equals(Dataset.SELECTED_EMBEDDING)
                    && dataset.tableAt(key).orElseThrow().isEmbedding()) {
                scan(present, key, scan -> papers.vectors(scan, false));
            }
        }
        scan(present, Table.CLUSTER_SEEDS.key(), seeds::seeds);
        scan(present, Table.CLUSTER_SEED_DISALLOWS.key(), seeds::pairs);
        scan(present, Table.PROFILE_EXCLUSIONS.key(), seeds::pairs);
        scan(present, Table.ALTERED_CLUSTER_SIGNATURES.key(), seeds::altered);
        scan(present, Table.QUERY_SIGNATURES.key(), seeds::queries);
        OpenFile answerKey = present.get(Dataset.CLUSTERS);
        if (answerKey != null) {
            findings.attempt(() -> checkAnswerKey(answerKey, seeds.signatures()));
        }
        onceHashed.forEach(findings::attempt);
    }

    /** Starts the hashing of each file that is there, and reports the others. */
    private Map<String, OpenFile> openFiles() {
        Map<String, OpenFile> present = new HashMap<>();
        Map<String, String> firstKeys = new HashMap<>();
        for (String key : keysOf(dataset)) {
            String first = firstKeys.putIfAbsent(dataset.paths().get(key), key);
            if (first != null && !present.containsKey(first)) {
                continue;
            }
            findings.attempt(() -> {
                OpenFile file = files.file(key);
                present.put(key, file);
                if (first == null) {
                    findings.countFile(file.size());
                    checksums.start(file, dataset, key);
                }
                if (first == null || !dataset.digest(key).equals(dataset.digest(first))) {
                    onceHashed.add(() -> dataset.digest(key).check(file, () -> checksums.sha256(file)));
                }
            });
        }
        return present;
    }

    private void scan(Map<String, OpenFile> present, String key, Consumer<TableScan> rules) {
        OpenFile file = present.get(key);
        if (file == null) {
            return;
        }
        Table table = dataset.tableAt(key).orElseThrow();
        scans.computeIfAbsent(table + dataset.paths().get(key), path -> read(table, file, rules))
                .ifPresent(scan -> {
                    manifest.checkTable(key, scan);
                    OpenFile index = present.get(Table.indexKey(key));
                    if (index != null && table.isIndexed() && scan.isFirstToCheck(index)) {
                        new IndexCheck(index, dataset.format().index(), findings)
                                .run(scan)
                                .ifPresent(stored -> onceHashed.add(() -> checkFingerprint(stored, file, index)));
                    }
                });
    }

    private Optional<TableScan> read(Table table, OpenFile file, Consumer<TableScan> rules) {
        List<TableScan> scanned = new ArrayList<>();
        findings.attempt(() -> {
            TableScan scan = new TableScan(new TableReader(table, file), findings);
            rules.accept(scan);
            scanned.add(scan);
        });
        return scanned.stream().findFirst();
    }

    private void checkFingerprint(long stored, OpenFile table, OpenFile index) {
        if (stored != checksums.fingerprint(table)) {
            throw index.fault("its fingerprint is not that of its table, so it was made for other bytes");
        }
    }

    private void checkAnswerKey(OpenFile file, Optional<Keys> signatures) {
        AnswerKey.read(file, (cluster, signature) -> {
            if (signatures.isPresent() && signatures.get().find(signature) == Keys.ABSENT) {
                findings.add(
                        file.location(),
                        "the cluster " + Fault.quote(cluster) + " holds " + Fault.quote(signature)
                                + ", which is not in signatures");
            }
        });
    }
}
