package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.event.SeedEvent;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of S2AND's JSON files, whose names may have a prefix, as in {@code qian_signatures.json}. */
final class S2andFolder implements Source {
    private final Path folder;
    private final ImportOptions options;
    private final List<Path> files;

    private S2andFolder(Path folder, ImportOptions options) throws IOException {
        this.folder = folder;
        this.options = options;
        try (Stream<Path> listing = Files.list(folder)) {
            // macOS leaves a "._" twin beside each file that it copies.
            files = listing.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    /** Empty if the folder has no signatures file. */
    static Optional<Source> open(Path folder, ImportOptions options) throws IOException {
        S2andFolder source = new S2andFolder(folder, options);
        for (String name : List.of("papers.json", "cluster_seeds.json", "altered_cluster_signatures.txt")) {
            source.find(name);
        }
        return source.find("signatures.json").isPresent() ? Optional.of(source) : Optional.empty();
    }

    static boolean isNamed(Path file, String name) {
        return String.valueOf(file.getFileName())
                .toLowerCase(Locale.ROOT)
                .matches("(.*[-_.])?" + Pattern.quote(name) + "(\\.gz)?");
    }

    @Override
    public void sendTo(Outbox outbox) throws IOException {
        Router router = new Router(outbox, options.seedsAs());
        read("signatures.json", outbox, document -> S2andEntries.signatures(document, router));
        if (find("papers.json").isPresent()) {
            read("papers.json", outbox, document -> S2andEntries.papers(document, router));
            router.finish();
        } else {
            outbox.note(folder + " has no papers.json, so its signatures will be withheld until their papers arrive");
        }
        read("cluster_seeds.json", outbox, document -> S2andSeeds.clusterSeeds(document, router, outbox));
        Optional<Path> altered = find("altered_cluster_signatures.txt");
        if (altered.isPresent()) {
            readAltered(altered.get(), outbox, router);
        }
        files.stream()
                .filter(file -> file.toString().matches("(?i).*\\.(pickle|pkl)"))
                .forEach(file -> outbox.note(file + " was not read: vectors must come as JSON or Arrow"));
    }

    private Optional<Path> find(String name) throws IOException {
        List<Path> found = files.stream().filter(file -> isNamed(file, name)).toList();
        if (found.size() > 1) {
            throw new IOException(folder + " has both " + found.getFirst().getFileName() + " and "
                    + found.get(1).getFileName() + "; keep one dataset in a folder");
        }
        return found.stream().findFirst();
    }

    private void read(String name, Outbox outbox, JsonDocument.Section section) throws IOException {
        Optional<Path> file = find(name);
        if (file.isPresent()) {
            JsonDocument.read(TextFile.open(file.get()), outbox::reject, section);
        }
    }

    private static void readAltered(Path path, Outbox outbox, Router router) throws IOException {
        try (TextFile file = TextFile.open(path);
                BufferedReader lines = new BufferedReader(new InputStreamReader(file.bytes(), UTF_8))) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String place = path + ":" + ++number;
                String id = line.strip();
                if (!id.isEmpty()) {
                    outbox.attempt(() -> place, () -> router.constraint(SeedEvent.altered(id)));
                }
            }
        }
    }
}
