package byline.sinks.commit;

import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.Retirement;
import byline.sinks.manifest.GenerationFolder;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoredObject;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds out what of a published dataset has to be written again. */
final class Repair {
    private Repair() {}

    /** The tables with a file that is missing or does not match its digest. */
    static Set<Table> damagedTables(ObjectStore store, String dataset, DatasetManifest manifest) {
        Set<Table> damaged = EnumSet.noneOf(Table.class);
        manifest.tables().forEach((table, files) -> {
            if (!files.files().stream().allMatch(file -> isIntact(store, dataset + "/" + file.path(), file))) {
                damaged.add(table);
            }
        });
        return damaged;
    }

    /** Stands in for a damaged manifest: it is past every folder that is there, and retires them all. */
    static Base baseOverDamagedManifest(ObjectStore store, String dataset, String tag, Instant now) {
        List<String> files = BlockSweeper.generationFiles(store, dataset);
        long generation = files.stream()
                .mapToLong(path -> GenerationFolder.generationOf(path).orElseThrow())
                .max()
                .orElse(0);
        return new Base(tag, generation, null, List.of(new Retirement(generation + 1, now, files)));
    }

    private static boolean isIntact(ObjectStore store, String path, DataFile file) {
        Optional<StoredObject> found = store.open(path);
        if (found.isEmpty()) {
            return false;
        }
        try (StoredObject object = found.get()) {
            return object.size() == file.size() && Sha256.of(object.content()).equals(file.sha256());
        } catch (IOException e) {
            throw StoredManifest.cannotRead(store, path, e);
        }
    }
}
