package byline.sinks.read;

import byline.sinks.manifest.Json;
import byline.sinks.manifest.RootManifest;
import byline.sinks.manifest.SpecFields;
import byline.sinks.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A dataset as one version of its manifest describes it. {@link #open} gets at its files. */
public final class Dataset {
    /** The path key of the selected embedding table, whichever model it is of. */
    public static final String SELECTED_EMBEDDING = "specter";
    /** The path key of the answer key. */
    public static final String CLUSTERS = "clusters";

    private static final String SECOND_PLACED_SPECTER = "specter1";

    private final String name;
    private final Folder folder;
    private final Json manifest;
    private final String manifestSha256;
    private final Format format;
    private final Map<String, String> paths = new LinkedHashMap<>();
    private final @Nullable Receipt receipt;

    private Dataset(String name, Folder folder, OpenFile file) {
        this.name = name;
        this.folder = folder;
        this.manifest = file.json(json -> {
            if (json.has("byline")) {
                json.object("byline").inKnownFormat();
            }
            Json listed = json.object("paths");
            for (String key : listed.names()) {
                paths.put(key, listed.text(key));
            }
            return json;
        });
        this.manifestSha256 = file.sha256();
        this.format = formatOf(manifest, file);
        this.receipt = manifest.has("byline")
                ? null
                : Receipt.in(folder)
                        .filter(found -> found.manifestSha256().equals(manifestSha256))
                        .orElse(null);
    }

    /** Reads the manifest in a folder, if it has one, and holds it against what a root manifest says of it. */
    static Optional<Dataset> in(String name, Folder folder, Digest listed) {
        return folder.open(RootManifest.PATH).map(opened -> {
            try (OpenFile file = opened) {
                listed.check(file);
                return new Dataset(name, folder, file);
            }
        });
    }

    private static Format formatOf(Json manifest, OpenFile file) {
        boolean newer = manifest.has("kind");
        String field = newer ? "kind" : "schema";
        String wanted = newer ? Format.DATASET_KIND : SpecFields.SCHEMA;
        if (!wanted.equals(manifest.value(field))) {
            throw file.fault(field + " is " + Fault.quote(manifest.value(field)) + ", not " + Fault.quote(wanted));
        }
        if (newer && !Long.valueOf(Format.VERSION).equals(manifest.value("format_version"))) {
            throw file.fault("format_version is " + Fault.quote(manifest.value("format_version")) + ", not 1");
        }
        return newer ? Format.S2AND_1 : Format.S2AND_0_51;
    }

    public String name() {
        return name;
    }

    public Folder folder() {
        return folder;
    }

    public Format format() {
        return format;
    }

    public Json manifest() {
        return manifest;
    }

    public String manifestSha256() {
        return manifestSha256;
    }

    public String manifestLocation() {
        return folder.location(RootManifest.PATH);
    }

    /** Whether Byline keeps this dataset fresh, so that its manifest may be replaced at any time. */
    public boolean isLive() {
        return manifest.has("byline");
    }

    /** The block's key, known for a live dataset and for a copy of one. Otherwise see {@code author_block}. */
    public Optional<String> block() {
        if (receipt != null) {
            return Optional.ofNullable(receipt.block());
        }
        return manifest.at("byline").value("block") instanceof String block ? Optional.of(block) : Optional.empty();
    }

    /** The generation of a live dataset or of a copy of one, and otherwise 0. */
    public long generation() {
        if (receipt != null) {
            return receipt.generation();
        }
        return manifest.at("byline").value("generation") instanceof Long generation ? generation : 0;
    }

    /** Whether Byline wrote the tables, and the manifest or a receipt has the digest of every file. */
    public boolean isBylines() {
        return isLive() || receipt != null;
    }

    /** Whether this is a live block with nothing to publish, which no root manifest lists. */
    public boolean isEmptyBlock() {
        return isLive() && Long.valueOf(0).equals(manifest.value("signature_count"));
    }

    /** The manifest's paths by key, as it spells them. */
    public Map<String, String> paths() {
        return paths;
    }

    /** What the manifest, or a copy's receipt, says of the file under a path key. */
    public Digest digest(String key) {
        Receipt.Item item = receipt == null ? null : receipt.files().get(paths.get(key));
        if (format == Format.S2AND_1 && manifest.at("files").has(key)) {
            return Digest.in(manifest.at("files").at(key), "byte_count", "sha256");
        }
        return item != null
                ? item.digest()
                : Digest.in(manifest.at("byline").at("files").at(key), "size", "sha256");
    }

    /** The table under a path key, if it is one. The selected embedding's model is told by its file's name. */
    public Optional<Table> tableAt(String key) {
        String path = paths.get(key);
        if (path == null) {
            return Optional.empty();
        }
        if (key.equals(SECOND_PLACED_SPECTER)) {
            return Optional.of(Table.SPECTER);
        }
        if (key.equals(SELECTED_EMBEDDING)
                && (path.endsWith(Table.SPECTER2.fileName()) || path.equals(paths.get(Table.SPECTER2.key())))) {
            return Optional.of(Table.SPECTER2);
        }
        for (Table table : Table.values()) {
            if (table.key().equals(key)) {
                return Optional.of(table);
            }
        }
        return Optional.empty();
    }

    /** The path key under which the manifest lists a table, if it does. */
    public Optional<String> keyOf(Table table) {
        if (!table.isEmbedding()) {
            return paths.containsKey(table.key()) ? Optional.of(table.key()) : Optional.empty();
        }
        for (String key : List.of(SELECTED_EMBEDDING, SECOND_PLACED_SPECTER, Table.SPECTER2.key())) {
            if (tableAt(key).orElse(null) == table) {
                return Optional.of(key);
            }
        }
        return Optional.empty();
    }

    public boolean has(Table table) {
        return keyOf(table).isPresent();
    }

    /** The embedding tables, the selected one first. */
    public List<Table> models() {
        List<Table> models = new ArrayList<>();
        tableAt(SELECTED_EMBEDDING).ifPresent(models::add);
        for (Table model : List.of(Table.SPECTER2, Table.SPECTER)) {
            if (has(model) && !models.contains(model)) {
                models.add(model);
            }
        }
        return models;
    }

    /** The path keys of all tables, without their indexes. */
    public List<String> tableKeys() {
        return paths.keySet().stream().filter(key -> tableAt(key).isPresent()).toList();
    }

    /** Opens every table, all of one generation. That may be a later one: see {@link DatasetFiles#dataset}. */
    public DatasetFiles open() {
        return open(Dataset::tableKeys);
    }

    /** Opens the files under the chosen path keys. The choice is made again for each generation that is tried. */
    public DatasetFiles open(Function<Dataset, Collection<String>> keys) {
        return DatasetFiles.open(this, keys);
    }

    /** A later version of a live dataset, if there is one. */
    Optional<Dataset> successor() {
        return isLive()
                ? in(name, folder, Digest.NONE).filter(now -> !now.manifestSha256.equals(manifestSha256))
                : Optional.empty();
    }
}
