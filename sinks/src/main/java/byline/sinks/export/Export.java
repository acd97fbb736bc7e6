package byline.sinks.export;

import byline.sinks.commit.Scratch;
import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.Dataset;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.Folder;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import byline.sinks.store.Content;
import byline.sinks.store.ObjectPaths;
import byline.sinks.store.ObjectStore;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import byline.sinks.validate.Validation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/**
 * One export of a bundle. Blocks are read in the order of their names, each from one generation. Nothing is stored until
 * every split is whole on the local disk, and the manifest is stored last.
 */
public final class Export {
    /** How far an export has come. */
    public record Totals(long datasets, long rows, long bytesStored) {}

    private final Bundle bundle;
    private final ObjectStore target;
    private final Folder folder;
    private final String name;
    private final Map<Table, Split> splits = new EnumMap<>(Table.class);
    private final MessageDigest revision = Sha256.start();
    private final LongAdder datasets = new LongAdder();
    private final LongAdder rows = new LongAdder();
    private final LongAdder bytes = new LongAdder();

    /** The manifest will be the object {@code name}, directly under the target's root. */
    public Export(Bundle bundle, ObjectStore target, String name) {
        this.bundle = bundle;
        this.target = target;
        this.folder = Folder.rootOf(target);
        this.name = name;
    }

    /** Any thread may ask. */
    public Totals totals() {
        return new Totals(datasets.sum(), rows.sum(), bytes.sum());
    }

    /** Exports these blocks, or all if none is given, and returns the artifact's reference as JSON. */
    public String run(List<String> blocks) {
        refuseOtherFile();
        List<Bundle.Member> members = new ArrayList<>();
        bundle.forEachMember(blocks, members::add);
        members.sort(Comparator.comparing(Bundle.Member::name));
        try {
            members.forEach(member -> member.read().ifPresent(this::add));
            if (datasets.sum() == 0) {
                throw bundle.noDataset();
            }
            for (Table table : Table.values()) {
                if (!table.isEmbedding() && table != Table.QUERY_SIGNATURES) {
                    split(table, 0);
                }
            }
            splits.values().forEach(Split::finish);
            return store().reference();
        } finally {
            splits.values().forEach(Split::discard);
        }
    }

    /** An earlier artifact is replaced, as its contract says, but a slip of the hand must not cost a bundle's manifest. */
    private void refuseOtherFile() {
        boolean inTheWay = folder.local()
                .filter(local -> Files.isDirectory(local.resolve(name)))
                .isPresent();
        if (inTheWay) {
            throw new BundleException(
                    folder.location(name), "is a folder; --to names the manifest, as in DIR/profiles.json");
        }
        folder.open(name).ifPresent(opened -> {
            try (OpenFile file = opened) {
                if (!isArtifact(file)) {
                    throw file.fault("exists and is no Parquet artifact's manifest; remove it or choose another --to");
                }
            }
        });
    }

    private static boolean isArtifact(OpenFile file) {
        try {
            return file.json(json -> "parquet".equals(json.value("format")));
        } catch (BundleException _) {
            return file.size() == 0;
        }
    }

    private void add(Dataset first) {
        try (DatasetFiles files = first.open(any -> any.isBylines() ? any.tableKeys() : Validation.keysToCheck(any))) {
            Dataset dataset = files.dataset();
            if (!dataset.isBylines()) {
                Validation.requireValid(files);
            }
            for (Table table : Table.values()) {
                if (dataset.has(table)) {
                    TableReader reader = files.table(table);
                    split(table, reader.dimension())
                            .append(reader, dataset.block().orElse(dataset.name()));
                    rows.add(reader.layout().rows());
                }
            }
            revision.update((dataset.name() + " " + dataset.manifestSha256() + "\n").getBytes(StandardCharsets.UTF_8));
            datasets.increment();
        }
    }

    private Split split(Table table, int dimension) {
        return splits.computeIfAbsent(table, first -> new Split(table, dimension, scratchFile()));
    }

    /** Beside a local target, so that storing it is a rename. */
    private Path scratchFile() {
        Path file = Scratch.newFile();
        try {
            return folder.local().isEmpty()
                    ? file
                    : Files.createDirectories(folder.local().get())
                            .resolve(ObjectPaths.HIDDEN_PREFIX + file.getFileName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Artifact store() {
        List<Artifact.Entry> entries = new ArrayList<>();
        splits.forEach((table, split) -> {
            String path = String.format(Locale.ROOT, "%s.split-%05d.parquet", name, entries.size());
            Content content;
            try (OpenFile file = OpenFile.local(split.file())) {
                entries.add(new Artifact.Entry(table.key(), uri(path), file.sha256(), split.rows(), split.features()));
                content = new Content.OnDisk(split.file(), file.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            target.put(path, content);
            bytes.add(content.size());
        });
        Artifact artifact = new Artifact(uri(name), Sha256.finish(revision), entries);
        target.put(name, Content.of(artifact.manifest()));
        return artifact;
    }

    /** Airflow opens a URI as it is written, so a local path is not escaped. */
    private String uri(String path) {
        return (folder.local().isPresent() ? "file://" : "") + folder.location(path);
    }
}
