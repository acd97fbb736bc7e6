package byline.sinks.validate;

import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.RootManifest;
import byline.sinks.read.Bundle;
import byline.sinks.read.Dataset;
import byline.sinks.read.Fault;
import byline.sinks.read.Format;
import byline.sinks.read.Keys;
import byline.sinks.read.OpenFile;
import byline.sinks.read.RootListing;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a root manifest, and holds it against the datasets that turn up. */
final class RootCheck {
    /** The kind of the root of Ai2's own 1.0 release, which has a field or two more than a collection. */
    private static final String RELEASE_KIND = "s2and_public_data";

    private final Bundle bundle;
    private final Findings findings;
    private final String file;
    private final Keys listed = new Keys();
    private final BitSet seen = new BitSet();
    private @Nullable Format format;
    private boolean followable = true;

    RootCheck(Bundle bundle, Findings findings) {
        this.bundle = bundle;
        this.findings = findings;
        this.file = bundle.root().location(RootManifest.PATH);
    }

    /** Returns false if the datasets cannot be found. */
    boolean start() {
        if (bundle.shape() == Bundle.Shape.DATASET) {
            return true;
        }
        findings.attempt(() -> bundle.root().open(BundleIdentity.PATH).ifPresent(RootCheck::checkIdentity));
        boolean read = findings.attempt(() -> {
            Optional<OpenFile> found = bundle.root().open(RootManifest.PATH);
            if (found.isPresent()) {
                try (OpenFile manifest = found.get()) {
                    check(manifest);
                }
            }
        });
        return (read && followable) || bundle.shape() == Bundle.Shape.FOLDERS;
    }

    private static void checkIdentity(OpenFile opened) {
        try (OpenFile identity = opened) {
            BundleIdentity.read(identity.read(0, (int) Math.min(identity.size(), 1 << 20)));
        } catch (ManifestException e) {
            throw opened.fault(String.valueOf(e.getMessage()));
        }
    }

    private void check(OpenFile manifest) {
        findings.countFile(manifest.size());
        Keys names = new Keys();
        Map<String, String> fields =
                RootListing.read(manifest, this::checkEntry, names::add).fields();
        format = fields.containsKey("kind") ? Format.S2AND_1 : Format.S2AND_0_51;
        if (format == Format.S2AND_1) {
            checkCollection(fields);
            RootListing.read(
                    manifest,
                    entry -> findings.expectFields(
                            file,
                            "the entry " + Fault.quote(entry.name()),
                            entry.fields().names(),
                            Set.of("path", "sha256")),
                    name -> {});
        } else {
            checkBundle(fields, names);
        }
    }

    private void checkEntry(RootListing.Entry entry) {
        if (listed.add(entry.name()) < 0) {
            findings.add(file, "lists " + Fault.quote(entry.name()) + " twice");
        }
        followable &= findings.attempt(() -> {
            Bundle.Member member = bundle.member(entry);
            if (bundle.shape() == Bundle.Shape.FOLDERS) {
                findings.expect(file, "the folder of " + Fault.quote(entry.name()), member.path(), entry.name() + "/");
            }
        });
    }

    private void checkCollection(Map<String, String> fields) {
        Set<String> wanted = new HashSet<>(Set.of("kind", "format_version", RootListing.ENTRIES));
        if (RELEASE_KIND.equals(fields.get("kind"))) {
            wanted.add("release_version");
            fields.keySet().stream().filter("replay_bundles"::equals).forEach(wanted::add);
        } else {
            findings.expect(file, "kind", fields.get("kind"), Format.COLLECTION_KIND);
        }
        findings.expectFields(file, "a 1.0 root manifest", fields.keySet(), wanted);
        findings.expect(file, "format_version", fields.get("format_version"), Long.toString(Format.VERSION));
        if (listed.size() == 0) {
            findings.add(file, "lists no dataset");
        }
    }

    private void checkBundle(Map<String, String> fields, Keys names) {
        findings.expect(file, "schema", fields.get("schema"), RootManifest.SCHEMA);
        if (fields.containsKey("source_path")) {
            findings.add(file, "has source_path, which only a dataset's manifest may have");
        }
        if (!"[".equals(fields.get(RootListing.ENTRIES))) {
            findings.add(file, RootListing.ENTRIES + " is not a list");
        }
        if (fields.containsKey("datasets")) {
            reportMissing(names, listed, "datasets", RootListing.ENTRIES);
            reportMissing(listed, names, RootListing.ENTRIES, "datasets");
        }
    }

    private void reportMissing(Keys these, Keys among, String theseField, String otherField) {
        for (int i = 0; i < these.size(); i++) {
            if (among.find(these.text(i)) == Keys.ABSENT) {
                findings.add(file, Fault.quote(these.text(i)) + " is in " + theseField + " but not in " + otherField);
            }
        }
    }

    synchronized void saw(Dataset dataset) {
        int number = listed.find(dataset.name());
        if (number != Keys.ABSENT) {
            seen.set(number);
            if (format != null && dataset.format() != format) {
                findings.add(dataset.manifestLocation(), "is " + dataset.format() + ", but its root is " + format);
            }
        }
        if (bundle.shape() == Bundle.Shape.FOLDERS && (number == Keys.ABSENT) != dataset.isEmptyBlock()) {
            findings.note(
                    format == null ? "no root manifest lists them" : "the root manifest has not caught up with them");
        }
    }

    synchronized void sawDamaged(String dataset) {
        int number = listed.find(dataset);
        if (number != Keys.ABSENT) {
            seen.set(number);
        }
    }

    synchronized void finish() {
        for (int i = seen.nextClearBit(0); i < listed.size(); i = seen.nextClearBit(i + 1)) {
            findings.add(file, "lists " + Fault.quote(listed.text(i)) + ", which has no manifest");
        }
    }
}
