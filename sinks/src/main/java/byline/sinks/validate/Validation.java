package byline.sinks.validate;

import byline.sinks.manifest.DatasetName;
import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Fault;
import byline.sinks.read.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Checks whatever is at a URI: a bundle, a dataset or a Parquet artifact. */
public final class Validation {
    private final Bundle bundle;
    private final Requirements requirements;
    private final Findings findings;
    private final ListedNameCounts nameCounts;
    private final AtomicBoolean anyDataset = new AtomicBoolean();

    private Validation(Bundle bundle, Map<String, String> environment, Requirements requirements, Findings findings) {
        this.bundle = bundle;
        this.requirements = requirements;
        this.findings = findings;
        this.nameCounts = new ListedNameCounts(environment, requirements.nameCountsIndex(), findings);
    }

    public static void run(String uri, Map<String, String> environment, Requirements requirements, Findings findings) {
        findings.attempt(() -> {
            if (ArtifactCheck.isLikelyAt(uri) && ArtifactCheck.run(uri, environment, findings)) {
                return;
            }
            try (Bundle bundle = Bundle.open(uri, environment)) {
                if (!run(bundle, environment, requirements, findings)
                        && !ArtifactCheck.run(uri, environment, findings)) {
                    throw bundle.noDataset();
                }
            }
        });
    }

    /** Checks an open bundle, and returns whether there was anything in it to check. */
    static boolean run(Bundle bundle, Map<String, String> environment, Requirements requirements, Findings findings) {
        Validation validation = new Validation(bundle, environment, requirements, findings);
        RootCheck root = new RootCheck(bundle, findings);
        if (root.start()) {
            Workers.<Bundle.Member>forEach(
                    bundle.threads(), bundle::forEachMember, member -> validation.check(member, root));
            root.finish();
        }
        return validation.anyDataset.get() || findings.summary().faults() > 0;
    }

    /** Throws the first fault of a dataset that is open with {@link #keysToCheck}. Its name counts are left alone. */
    public static void requireValid(DatasetFiles files) {
        List<Fault> first = new ArrayList<>();
        Findings findings = new Findings(fault -> {
            if (first.size() < 2) {
                first.add(fault);
            }
        });
        new DatasetCheck(files, Requirements.NONE, findings).run();
        if (!first.isEmpty()) {
            throw new BundleException(first);
        }
    }

    /** The path keys of the files that a check reads. */
    public static List<String> keysToCheck(Dataset dataset) {
        return DatasetCheck.keysOf(dataset);
    }

    private void check(Bundle.Member member, RootCheck root) {
        boolean read = findings.attempt(() -> member.read().ifPresent(first -> {
            anyDataset.set(true);
            try (DatasetFiles files = first.open(DatasetCheck::keysOf)) {
                checkName(files.dataset());
                root.saw(files.dataset());
                new DatasetCheck(files, requirements, findings).run();
                nameCounts.check(files.dataset());
            }
            findings.countDataset();
        }));
        if (!read) {
            root.sawDamaged(member.name());
        }
    }

    private void checkName(Dataset dataset) {
        if (bundle.shape() != Bundle.Shape.DATASET && dataset.isLive()) {
            dataset.block()
                    .filter(block -> !DatasetName.of(block).equals(dataset.name()))
                    .ifPresent(block -> findings.add(
                            dataset.manifestLocation(),
                            "belongs to the block " + Fault.quote(block) + ", whose folder is "
                                    + DatasetName.of(block)));
        }
    }
}
