package byline.sinks.validate;

import byline.sinks.manifest.Json;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.manifest.SpecFields;
import byline.sinks.read.Dataset;
import byline.sinks.read.Digest;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.table.Layout;
import byline.sinks.table.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks a dataset's manifest by itself, and then against each table as that is read. */
final class ManifestCheck {
    private static final List<Table> REQUIRED = List.of(Table.SIGNATURES, Table.PAPERS, Table.PAPER_AUTHORS);

    private final Dataset dataset;
    private final Json json;
    private final String file;
    private final Findings findings;

    ManifestCheck(Dataset dataset, Findings findings) {
        this.dataset = dataset;
        this.json = dataset.manifest();
        this.file = dataset.manifestLocation();
        this.findings = findings;
    }

    void checkFields(Requirements requirements) {
        REQUIRED.forEach(table -> requirePath(table.key()));
        if (requirements.embeddings() || requirements.completeEmbeddings()) {
            requirePath(Dataset.SELECTED_EMBEDDING);
        }
        if (requirements.nameCountsIndex()) {
            requirePath(SpecFields.NAME_COUNTS_INDEX);
        }
        for (String key : List.of("name_pairs", "name_tuples")) {
            if (hasPath(key)) {
                findings.add(file, "paths has " + key + ", but name aliases come with S2AND and not with a dataset");
            }
        }
        if (dataset.format() == Format.S2AND_1) {
            checkInventory();
        } else {
            checkSpecFields();
        }
        if (dataset.isLive()) {
            checkBylineObject();
        }
    }

    private void checkSpecFields() {
        for (String field : List.of("dataset", "name_tuples")) {
            if (!(json.value(field) instanceof String text) || text.isEmpty()) {
                findings.add(file, field + " is " + Fault.quote(json.value(field)) + ", and has to be some text");
            }
        }
        if (json.has("physical_layout")) {
            findings.expect(
                    file,
                    "physical_layout.schema",
                    json.at("physical_layout").value("schema"),
                    SpecFields.LAYOUT_SCHEMA);
        }
        if (!REQUIRED.stream().allMatch(table -> hasPath(Table.indexKey(table.key())))) {
            findings.note("batch indexes are missing, which prediction needs and byline pull adds");
        }
    }

    private void checkInventory() {
        findings.expectFields(file, "a 1.0 manifest", json.names(), Set.of("kind", "format_version", "paths", "files"));
        Set<String> roles = new HashSet<>();
        for (String key : List.of("signatures", "papers", "paper_authors", Dataset.SELECTED_EMBEDDING)) {
            if (hasPath(key)) {
                requirePath(Table.indexKey(key));
            }
            roles.addAll(List.of(key, Table.indexKey(key)));
        }
        roles.add(SpecFields.NAME_COUNTS_INDEX);
        roles.retainAll(dataset.paths().keySet());
        findings.expectFields(file, "files", json.at("files").names(), roles);
        for (String role : json.at("files").names()) {
            Digest digest = dataset.digest(role);
            if (digest.size() == null
                    || digest.sha256() == null
                    || json.at("files").at(role).names().size() != 2) {
                findings.add(file, "files." + role + " must have exactly a byte_count and a sha256");
            }
        }
    }

    private void checkBylineObject() {
        try {
            ManifestReader.read(json);
        } catch (ManifestException e) {
            findings.add(file, String.valueOf(e.getMessage()));
        }
    }

    void checkTable(String key, TableScan scan) {
        Table table = scan.table();
        Layout layout = scan.layout();
        if (dataset.format() == Format.S2AND_0_51 && (table == Table.SIGNATURES || table == Table.PAPERS)) {
            String field = table == Table.SIGNATURES ? "signature_count" : "paper_count";
            findings.expect(file, field, json.value(field), layout.rows());
        }
        if (dataset.isBylines()) {
            expectIfGiven(json.at("validation").at("row_counts"), "validation.row_counts", table.key(), layout.rows());
        }
        if (table.isEmbedding()) {
            expectIfGiven(json.at(key), key, "row_count", layout.rows());
            expectIfGiven(json.at(key), key, "dimension", (long) scan.reader().dimension());
        }
        Json layouts = json.at("physical_layout").at("tables");
        if (table.isIndexed() && layouts.has(key)) {
            checkLayout(key, layouts.at(key), scan);
        }
        if ((layouts.has(key) || hasPath(Table.indexKey(key))) && layout.largestBatch() > table.maxBatchRows()) {
            findings.add(
                    scan.reader().file().location(),
                    "has a record batch of " + layout.largestBatch() + " rows, and the limit is "
                            + table.maxBatchRows());
        }
    }

    private void checkLayout(String key, Json entry, TableScan scan) {
        String place = "physical_layout.tables." + key;
        Layout layout = scan.layout();
        expectIfGiven(entry, place, "key", scan.table().lookupKey());
        expectIfGiven(entry, place, "row_count", layout.rows());
        expectIfGiven(entry, place, "record_batch_count", (long) layout.batches());
        expectIfGiven(entry, place, "actual_max_batch_rows", (long) layout.largestBatch());
        if (entry.value("max_record_batch_rows") instanceof Long limit && layout.largestBatch() > limit) {
            findings.add(
                    file,
                    place + ".max_record_batch_rows is " + limit + ", but a batch has " + layout.largestBatch()
                            + " rows");
        }
        if (Boolean.TRUE.equals(entry.value("batch_index_present"))) {
            requirePath(entry.value("batch_index_path_key") instanceof String named ? named : Table.indexKey(key));
        }
    }

    private void expectIfGiven(Json object, String place, String field, Object wanted) {
        Object found = object.value(field);
        if (found != null && !found.equals(wanted)) {
            findings.expect(file, place + "." + field, found, wanted);
        }
    }

    private boolean hasPath(String key) {
        return dataset.paths().containsKey(key);
    }

    private void requirePath(String key) {
        if (!hasPath(key)) {
            findings.add(file, "paths has no " + key);
        }
    }
}
