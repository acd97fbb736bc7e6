package byline.sinks.validate;

import byline.sinks.manifest.SpecFields;
import byline.sinks.read.Dataset;
import byline.sinks.read.Digest;
import byline.sinks.read.Fault;
import byline.sinks.read.Folder;
import byline.sinks.read.Format;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks the name-count indexes that datasets list, each once however many share it. */
final class ListedNameCounts {
    private record Use(String location, Format format) {}

    private final Map<String, String> environment;
    private final boolean required;
    private final Findings findings;
    private final Map<Use, Digest> checked = new HashMap<>();

    ListedNameCounts(Map<String, String> environment, boolean required, Findings findings) {
        this.environment = environment;
        this.required = required;
        this.findings = findings;
    }

    void check(Dataset dataset) {
        String path = dataset.paths().get(SpecFields.NAME_COUNTS_INDEX);
        if (path == null) {
            return;
        }
        Optional<String> location = dataset.folder().outside(path);
        if (location.isEmpty()) {
            String why = "name_counts_index " + Fault.quote(path) + " cannot be reached from where the dataset is";
            if (required) {
                findings.add(dataset.manifestLocation(), why);
            } else {
                findings.note(why + ", and was not checked");
            }
            return;
        }
        Digest actual = digestOf(new Use(location.get(), dataset.format()));
        Digest listed = dataset.digest(SpecFields.NAME_COUNTS_INDEX);
        if (actual.sha256() != null && listed.sha256() != null && !actual.equals(listed)) {
            findings.add(dataset.manifestLocation(), "was made with another name-count index than " + location.get());
        }
    }

    private synchronized Digest digestOf(Use use) {
        return checked.computeIfAbsent(use, first -> {
            List<Digest> found = new ArrayList<>();
            try (ObjectStore store = ObjectStores.open(use.location, environment)) {
                findings.attempt(() -> found.add(NameCountsIndex.check(Folder.rootOf(store), use.format, findings)));
            }
            return found.isEmpty() ? Digest.NONE : found.getFirst();
        });
    }
}
