package byline.sinks.validate;

import byline.sinks.manifest.Json;
import byline.sinks.manifest.RootManifest;
import byline.sinks.manifest.SpecFields;
import byline.sinks.read.BundleException;
import byline.sinks.read.Digest;
import byline.sinks.read.Fault;
import byline.sinks.read.Folder;
import byline.sinks.read.Format;
import byline.sinks.read.OpenFile;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Checks a user's name-count index, which Byline refers to and never builds. */
public final class NameCountsIndex {
    private static final List<String> TABLES = List.of("first", "last", "first_last", "last_first_initial");
    private static final byte[] MAGIC = "S2NCI001".getBytes(StandardCharsets.US_ASCII);
    private static final String KIND = "s2and_name_counts";

    private NameCountsIndex() {}

    /**
     * Checks an index in a local folder, and returns the size and digest of its manifest, by which 1.0 knows it.
     *
     * @throws BundleException at the first thing that S2AND of this format would refuse
     */
    public static Digest require(Path folder, Format format) {
        try (ObjectStore store = new LocalStore(folder)) {
            List<Fault> faults = new ArrayList<>();
            Digest manifest = check(Folder.rootOf(store), format, new Findings(faults::add));
            if (!faults.isEmpty()) {
                throw new BundleException(faults.getFirst());
            }
            return manifest;
        }
    }

    /** Throws if the manifest is unusable, and reports the other faults. */
    static Digest check(Folder folder, Format format, Findings findings) {
        try (OpenFile file = folder.require(RootManifest.PATH)) {
            Json manifest = file.json(json -> json);
            Format found = formatOf(manifest, file);
            if (found != format) {
                throw file.fault("is a name-count index for " + found + ", which " + format + " cannot use");
            }
            if (format == Format.S2AND_1) {
                findings.expectFields(
                        file.location(), "it", manifest.names(), Set.of("kind", "format_version", "files"));
                findings.expect(file.location(), "format_version", manifest.value("format_version"), Format.VERSION);
                findings.expectFields(
                        file.location(), "files", manifest.at("files").names(), TABLES);
            }
            for (String table : TABLES) {
                findings.attempt(() ->
                        checkTable(folder, format, table, manifest.at("files").at(table), findings));
            }
            return new Digest(file.size(), file.sha256());
        }
    }

    private static Format formatOf(Json manifest, OpenFile file) {
        if (KIND.equals(manifest.value("kind"))) {
            return Format.S2AND_1;
        }
        if (SpecFields.NAME_COUNTS_SCHEMA.equals(manifest.value("schema_version"))) {
            return Format.S2AND_0_51;
        }
        throw file.fault("is not the manifest of a name-count index: it has neither the schema_version "
                + Fault.quote(SpecFields.NAME_COUNTS_SCHEMA) + " nor the kind " + Fault.quote(KIND));
    }

    private static void checkTable(Folder folder, Format format, String table, Json entry, Findings findings) {
        Digest digest = Digest.in(entry, "byte_count", "sha256");
        Object path = format == Format.S2AND_1 ? table + ".bin" : entry.value("path");
        if (!(path instanceof String relative)
                || (format == Format.S2AND_1 && (digest.size() == null || digest.sha256() == null))) {
            throw new BundleException(
                    folder.location(RootManifest.PATH),
                    "files." + table + " needs " + (format == Format.S2AND_1 ? "a byte_count and a sha256" : "a path"));
        }
        try (OpenFile file = folder.require(relative)) {
            findings.countFile(file.size());
            if (file.size() < MAGIC.length || !Arrays.equals(file.read(0, MAGIC.length), MAGIC)) {
                throw file.fault("does not start with S2NCI001, so it is no table of name counts");
            }
            digest.check(file);
        }
    }
}
