package byline.sinks.pull;

import byline.sinks.read.OpenFile;
import byline.sinks.table.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/** A block's tables as Ai2 hands them around. Members are found by name, so the selected vectors are specter.arrow. */
final class Archive {
    private static final String SUFFIX = ".arrow.tar.gz";

    private Archive() {}

    /** Relative to the dataset's folder, beside which the archive lies. */
    static String pathFor(String dataset) {
        return "../" + dataset + SUFFIX;
    }

    static void write(Stage stage, List<Table> models) {
        stage.write(pathFor(stage.name()), Stage.UNKNOWN, file -> {
            try (TarArchiveOutputStream tar = open(file)) {
                for (Table table : Table.values()) {
                    if (table.isEmbedding() ? models.indexOf(table) == 0 : stage.has(table.fileName())) {
                        add(tar, (table.isEmbedding() ? Table.SPECTER : table).fileName(), stage, table);
                    }
                }
            }
        });
    }

    private static TarArchiveOutputStream open(OutputStream file) throws IOException {
        GzipParameters gzip = new GzipParameters();
        // Most of the bytes are vectors, which no level shrinks by much.
        gzip.setCompressionLevel(Deflater.BEST_SPEED);
        gzip.setBufferSize(64 << 10);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(new GzipCompressorOutputStream(file, gzip));
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        return tar;
    }

    private static void add(TarArchiveOutputStream tar, String name, Stage stage, Table table) throws IOException {
        try (OpenFile content = stage.open(table.fileName())) {
            TarArchiveEntry entry = new TarArchiveEntry(name);
            entry.setSize(content.size());
            entry.setModTime(0);
            tar.putArchiveEntry(entry);
            content.feed(Stage.sink(tar));
            tar.closeArchiveEntry();
        }
    }
}
