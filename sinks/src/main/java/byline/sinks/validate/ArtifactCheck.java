package byline.sinks.validate;

import byline.sinks.manifest.Json;
import byline.sinks.manifest.RootManifest;
import byline.sinks.read.BundleException;
import byline.sinks.read.Digest;
import byline.sinks.read.Fault;
import byline.sinks.read.FileUri;
import byline.sinks.read.Folder;
import byline.sinks.read.OpenFile;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a Parquet artifact as Airflow's Hugging Face provider reads it: the manifest, and each split beside it. */
final class ArtifactCheck {
    private static final Set<String> PLAIN_FEATURES = Set.of("Value", "ClassLabel");
    private static final Set<String> LIST_FEATURES = Set.of("Sequence", "List", "LargeList");

    private final Folder folder;
    private final String file;
    private final Findings findings;

    private ArtifactCheck(Folder folder, String file, Findings findings) {
        this.folder = folder;
        this.file = file;
        this.findings = findings;
    }

    /** Whether to look for an artifact before a bundle. A look in a bucket costs a request, which may be denied. */
    static boolean isLikelyAt(String uri) {
        return uri.endsWith(".json") || new File(uri.replaceFirst("^file://", "")).isFile();
    }

    /** Returns false if there is no artifact at the URI. */
    static boolean run(String uri, Map<String, String> environment, Findings findings) {
        Optional<FileUri> place = FileUri.of(uri);
        if (place.isEmpty()) {
            return false;
        }
        try (ObjectStore store = ObjectStores.open(place.get().folder(), environment)) {
            Folder folder = Folder.rootOf(store);
            Optional<OpenFile> found = folder.open(place.get().name());
            if (found.isEmpty()) {
                return false;
            }
            try (OpenFile file = found.get()) {
                Optional<Json> manifest = manifestIn(file);
                if (manifest.isEmpty() && !place.get().name().equals(RootManifest.PATH)) {
                    throw file.fault("is neither a folder of Arrow datasets nor the manifest of a Parquet artifact");
                }
                manifest.ifPresent(new ArtifactCheck(folder, file.location(), findings)::check);
                return manifest.isPresent();
            }
        }
    }

    private static Optional<Json> manifestIn(OpenFile file) {
        try {
            return Optional.of(file.json(json -> json)).filter(json -> json.has("format") || json.has("splits"));
        } catch (BundleException e) {
            if (file.location().endsWith(".json") && !file.location().endsWith("/" + RootManifest.PATH)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void check(Json manifest) {
        findings.expect(file, "format", manifest.value("format"), "parquet");
        findings.expect(file, "version", manifest.value("version"), 1L);
        Json splits = manifest.at("splits");
        if (splits.names().isEmpty()) {
            findings.add(file, "has no splits");
        }
        for (String name : splits.names()) {
            findings.attempt(() -> checkSplit("splits." + name, splits.at(name)));
        }
        findings.countDataset();
    }

    private void checkSplit(String place, Json split) {
        if (!(split.value("uri") instanceof String uri
                && split.value("sha256") instanceof String sha256
                && split.value("rows") instanceof Long rows
                && split.value("feature_order") instanceof List<?> order)) {
            throw new BundleException(file, place + " needs a uri, a sha256, rows and a feature_order");
        }
        Json features = split.at("features");
        findings.expectFields(
                file,
                place + ".features",
                features.names(),
                order.stream().map(String::valueOf).toList());
        for (String name : features.names()) {
            if (!isAllowed(features.value(name))) {
                findings.add(file, place + ".features." + name + " is not made of Value and ClassLabel alone");
            }
        }
        try (OpenFile parquet = folder.require(nameBeside(place, uri))) {
            findings.countFile(parquet.size());
            new Digest(null, sha256).check(parquet);
            ParquetFooter footer = ParquetFooter.of(parquet);
            findings.countRows(footer.rows());
            findings.expect(file, place + ".rows", rows, footer.rows());
            if (!footer.columns().equals(order)) {
                findings.add(file, place + ".feature_order is " + order + ", and its file has " + footer.columns());
            }
        }
    }

    /** Readers open a split's URI as it is written, so one that points elsewhere is reported and not followed. */
    private String nameBeside(String place, String uri) {
        Optional<FileUri> split = FileUri.of(uri.replaceFirst("^file://", ""));
        if (split.isEmpty() || !isHere(split.get().folder())) {
            throw new BundleException(
                    file, place + ".uri " + Fault.quote(uri) + " is not an absolute URI beside this manifest");
        }
        return split.get().name();
    }

    private boolean isHere(String other) {
        Optional<Path> local = folder.local();
        return local.isPresent()
                ? new File(other).equals(local.get().toFile())
                : withoutConnection(other).equals(withoutConnection(folder.location("") + "/"));
    }

    private static String withoutConnection(String uri) {
        return uri.replaceFirst("://[^/]*@", "://");
    }

    private static boolean isAllowed(@Nullable Object feature) {
        if (feature instanceof List<?> items) {
            return items.stream().allMatch(ArtifactCheck::isAllowed);
        }
        if (!(feature instanceof Json json)) {
            return false;
        }
        if (json.value("_type") instanceof String type) {
            return PLAIN_FEATURES.contains(type) || (LIST_FEATURES.contains(type) && isAllowed(json.value("feature")));
        }
        return json.names().stream().allMatch(name -> isAllowed(json.value(name)));
    }
}
