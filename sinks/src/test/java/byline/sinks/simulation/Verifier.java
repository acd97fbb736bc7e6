package byline.sinks.simulation;

import byline.sinks.commit.Outcome;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.TableFiles;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestReader;
import byline.sinks.manifest.RootManifest;
import byline.sinks.simulation.History.Position;
import byline.sinks.simulation.Server.Version;
import byline.sinks.store.ObjectPaths;
import byline.sinks.table.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Every reader at once: after each change to the server, it checks all that any of them could rely on. */
final class Verifier {
    /** Others' files, and a block whose manifest is damaged. Nothing may touch them. */
    private static final List<String> BYSTANDERS = List.of(
            "notes.txt",
            "b0/notes.txt",
            "b0/1-0000000000000000/notes.txt",
            "broken/manifest.json",
            "broken/1-0000000000000000/signatures.arrow");

    private record Published(DatasetManifest manifest, Version version) {}

    private final Server server;
    private final Scheduler scheduler;
    private final Map<String, History> blocks = new HashMap<>();
    private final Map<String, List<Published>> generations = new HashMap<>();
    private final Set<String> lost = new HashSet<>();
    private long rootGeneration;
    private List<String> listed = List.of();

    Verifier(Server server, Scheduler scheduler, List<History> histories) {
        this.server = server;
        this.scheduler = scheduler;
        for (History history : histories) {
            blocks.put(history.dataset, history);
            generations.put(history.dataset, new ArrayList<>());
        }
        BYSTANDERS.forEach(path -> server.put(path, "{".getBytes(StandardCharsets.UTF_8)));
        server.watch(this::changed);
    }

    private static void check(boolean holds, Supplier<String> otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise.get());
        }
    }

    /** Loses a published file, as a careless person might. Only replay can bring it back. */
    void loseAFile(History block, int choice) {
        List<Published> published = generations.get(block.dataset);
        if (!published.isEmpty()) {
            List<DataFile> files = last(published).files();
            String path = block.dataset + "/" + files.get(choice % files.size()).path();
            scheduler.note(() -> "someone deletes " + path);
            lost.add(path);
            server.delete(path);
        }
    }

    private void changed(String path, Version before) {
        Version now = server.get(path);
        check(!BYSTANDERS.contains(path), () -> "invariant 7: " + path + " was not Byline's to touch");
        check(now != null || !path.endsWith(RootManifest.PATH), () -> "invariant 7: " + path + " was deleted");
        if (path.equals(RootManifest.PATH)) {
            rootChanged(now);
            return;
        }
        if (ObjectPaths.isHidden(path)) {
            return;
        }
        String dataset = path.substring(0, path.indexOf('/'));
        if (path.equals(DatasetName.manifestPath(dataset))) {
            committed(blocks.get(dataset), now);
        } else if (before != null && now != null) {
            check(before.tag().equals(now.tag()), () -> "invariant 2: " + path + " was written over");
        }
        checkReaders(dataset);
    }

    private void committed(History block, Version version) {
        DatasetManifest manifest;
        try {
            manifest = ManifestReader.read(version.bytes());
        } catch (ManifestException e) {
            throw new AssertionError("invariant 2: a manifest " + e.getMessage(), e);
        }
        List<Published> earlier = generations.get(block.dataset);
        Position at = Position.of(manifest.coverage());
        Position before =
                earlier.isEmpty() ? Position.START : Position.of(last(earlier).coverage());
        scheduler.note(() -> "  " + block.dataset + " is now " + manifest.attempt() + " at " + at);
        check(at.covers(before), () -> "invariant 3: " + block.dataset + " went back from " + before + " to " + at);
        check(
                manifest.generation() == earlier.size() + 1,
                () -> "invariant 3: generation " + manifest.generation() + " follows " + earlier.size());
        for (Table table : History.TABLES) {
            TableFiles files = manifest.tables().get(table);
            check(
                    Objects.equals(
                            block.digest(table, at),
                            files == null ? null : files.table().sha256()),
                    () -> "invariant 1: " + table.key() + " of " + block.dataset + " is not the table at " + at);
        }
        earlier.add(new Published(manifest, version));
    }

    /** A reader may have read any manifest that was current at some moment of the last grace period. */
    private void checkReaders(String dataset) {
        List<Published> published = generations.get(dataset);
        Instant earliestRead = scheduler.now().minus(Weather.GRACE);
        for (int i = published.size() - 1; i >= 0; i--) {
            String reader = i == published.size() - 1
                    ? "invariant 2: the current manifest names "
                    : "invariant 7: a manifest that was current within the grace period names ";
            for (DataFile file : published.get(i).manifest().files()) {
                String path = dataset + "/" + file.path();
                check(
                        lost.contains(path) || isWhole(path, file),
                        () -> reader + path + ", which is missing or differs");
            }
            if (published.get(i).version().modified().isBefore(earliestRead)) {
                return;
            }
        }
    }

    private boolean isWhole(String path, DataFile file) {
        Version found = server.get(path);
        return found != null && found.tag().equals(file.sha256());
    }

    private void rootChanged(Version root) {
        List<String> names = new ArrayList<>();
        long before = rootGeneration;
        try {
            rootGeneration = RootManifest.read(root.content(), names::add);
        } catch (IOException | ManifestException e) {
            throw new AssertionError("the root manifest " + e.getMessage(), e);
        }
        listed = names;
        scheduler.note(() -> "  the root now lists " + names);
        check(rootGeneration > before, () -> "the root manifest went back");
        for (String name : names) {
            check(!generations.getOrDefault(name, List.of()).isEmpty(), () -> "the root lists a missing " + name);
        }
    }

    /** A writer clears its dirty mark on this answer, so it has to be true. */
    void reported(History block, Position at, Outcome.Published outcome) {
        boolean happened = generations.get(block.dataset).stream()
                .anyMatch(published ->
                        published.version().tag().equals(outcome.current().sha256())
                                && Position.of(published.manifest().coverage()).equals(at));
        check(happened, () -> "invariant 6: a commit of " + block.dataset + " was reported that never happened");
    }

    void checkAtRest(History block) {
        List<Published> published = generations.get(block.dataset);
        Position at = published.isEmpty()
                ? Position.START
                : Position.of(last(published).coverage());
        check(at.equals(block.end()), () -> "invariant 5: " + block.dataset + " stays at " + at);
        int signatures = block.rows(Table.SIGNATURES, at);
        check(
                listed.contains(block.dataset) == (signatures > 0),
                () -> "the root lists " + listed + ", but " + block.dataset + " has " + signatures + " signatures");
    }

    /** After a repair and a late sweep, all that is named is there, and little else. */
    void checkTidy(History block) {
        List<Published> published = generations.get(block.dataset);
        Set<String> expected = new HashSet<>(BYSTANDERS);
        expected.add(DatasetName.manifestPath(block.dataset));
        for (DataFile file :
                published.isEmpty() ? List.<DataFile>of() : last(published).files()) {
            String path = block.dataset + "/" + file.path();
            check(isWhole(path, file), () -> "replay did not repair " + path);
            expected.add(path);
        }
        String couldStillCommit = block.dataset + "/" + (published.size() + 1) + "-";
        for (String path : server.list(block.dataset + "/")) {
            check(expected.contains(path) || path.startsWith(couldStillCommit), () -> "clean-up left " + path);
        }
    }

    private static DatasetManifest last(List<Published> published) {
        return published.get(published.size() - 1).manifest();
    }
}
