package byline.sinks.commit;

import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.manifest.Withheld;
import byline.sinks.store.Upload;
import byline.sinks.table.BatchIndex;
import byline.sinks.table.Layout;
import byline.sinks.table.Spool;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables of a generation in the making: those of its base, and in its own folder those whose bytes changed. */
final class Attempt implements TableSink {
    final Map<Table, TableFiles> tables = new EnumMap<>(Table.class);
    final Map<Table, Long> changedIn = new EnumMap<>(Table.class);
    final Map<Withheld, Long> withheld = new EnumMap<>(Withheld.class);
    final List<DataFile> written = new ArrayList<>();
    final List<String> retired = new ArrayList<>();

    private final String dataset;
    private final long generation;
    private final String folder;
    private final Set<Table> damaged;
    private final Upload upload;
    private final Encoders encoders;
    private final Runnable giveWay;

    Attempt(
            String dataset,
            Base base,
            String folder,
            Set<Table> damaged,
            Upload upload,
            Encoders encoders,
            Runnable giveWay) {
        this.giveWay = giveWay;
        this.dataset = dataset;
        this.generation = base.generation() + 1;
        this.folder = folder;
        this.damaged = damaged;
        this.upload = upload;
        this.encoders = encoders;
        if (base.published() != null) {
            DatasetManifest manifest = base.published().manifest();
            tables.putAll(manifest.tables());
            changedIn.putAll(manifest.changedIn());
            withheld.putAll(manifest.withheld());
        }
    }

    @Override
    public synchronized TableWriter begin(Table table) {
        TableWriter writer = encoders.writer(table);
        writer.begin(() -> spillFile(table.fileName()));
        writer.spool().beforeEachChunk(giveWay);
        return writer;
    }

    @Override
    public void end(TableWriter writer) {
        Table table = writer.table();
        if (writer.rows() == 0 && !table.isIndexed()) {
            replace(table, null);
            return;
        }
        Layout layout = writer.end();
        String sha256 = writer.spool().finish();
        TableFiles before = files(table);
        if (before != null && before.table().sha256().equals(sha256) && !damaged.contains(table)) {
            writer.spool().close();
            return;
        }
        DataFile index = table.isIndexed() ? uploadIndex(writer) : null;
        replace(table, new TableFiles(upload(table.fileName(), writer.spool(), sha256), index, layout));
    }

    @Override
    public String digest(Table table) {
        return Objects.requireNonNull(files(table)).table().sha256();
    }

    @Override
    public synchronized void withhold(Withheld reason, long count) {
        if (count == 0) {
            withheld.remove(reason);
        } else {
            withheld.put(reason, count);
        }
    }

    private synchronized @Nullable TableFiles files(Table table) {
        return tables.get(table);
    }

    private synchronized void replace(Table table, @Nullable TableFiles after) {
        TableFiles before = after == null ? tables.remove(table) : tables.put(table, after);
        if (before != null) {
            before.files().forEach(file -> retired.add(file.path()));
        }
        if (before != null || after != null) {
            changedIn.put(table, generation);
        }
    }

    private DataFile uploadIndex(TableWriter writer) {
        String name = writer.table().indexFileName();
        Spool spool = encoders.index(writer.table());
        spool.begin(() -> spillFile(name));
        spool.beforeEachChunk(giveWay);
        writer.writeIndex(BatchIndex.Format.S2ABI002, spool);
        return upload(name, spool, spool.finish());
    }

    private synchronized Path spillFile(String name) {
        return upload.spillFile(dataset + "/" + path(name));
    }

    private synchronized DataFile upload(String name, Spool spool, String sha256) {
        DataFile file = new DataFile(path(name), spool.size(), sha256);
        upload.create(dataset + "/" + file.path(), spool.take());
        written.add(file);
        return file;
    }

    private String path(String name) {
        return folder + "/" + name;
    }
}
