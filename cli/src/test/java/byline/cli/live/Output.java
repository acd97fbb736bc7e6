package byline.cli.live;

import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A local bundle whose block keys are plain words, and so its datasets' names. */
record Output(Path root) {
    DatasetManifest manifest(String block) throws IOException, ManifestException {
        return ManifestReader.read(Files.readAllBytes(manifestFile(block)));
    }

    Path manifestFile(String block) {
        return root.resolve(block).resolve("manifest.json");
    }

    long signatures(String block) throws IOException, ManifestException {
        return Files.exists(manifestFile(block)) ? manifest(block).rows(Table.SIGNATURES) : 0;
    }

    void awaitSignatures(String block, long count) {
        Application.await().untilAsserted(() -> assertThat(signatures(block)).isEqualTo(count));
    }

    /** The files that a block's manifest names. */
    List<Path> named(String block) throws IOException, ManifestException {
        return manifest(block).files().stream()
                .map(file -> root.resolve(block).resolve(file.path()))
                .toList();
    }

    /** The files in a block's folder, apart from its manifest. */
    List<Path> stored(String block) {
        return Application.await()
                .ignoreException(UncheckedIOException.class)
                .until(() -> filesUnder(root.resolve(block)), files -> true)
                .stream()
                .filter(file -> !file.equals(manifestFile(block)))
                .toList();
    }

    /** The digest of each named file as it is on disk, by block and file name. */
    Map<String, String> tables() throws IOException, ManifestException {
        Map<String, String> digests = new TreeMap<>();
        try (Stream<Path> entries = Files.list(root)) {
            for (Path folder : entries.toList()) {
                String block = folder.getFileName().toString();
                for (Path file : Files.exists(manifestFile(block)) ? named(block) : List.<Path>of()) {
                    digests.put(block + "/" + file.getFileName(), Sha256.of(Files.readAllBytes(file)));
                }
            }
        }
        return digests;
    }

    static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
