package byline.sinks.simulation;

import static byline.sinks.store.ObjectStoreContract.all;
import static byline.sinks.store.ObjectStoreContract.read;
import static byline.sinks.store.ObjectStoreContract.tag;
import static byline.sinks.store.ObjectStoreContract.text;
import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.BlockSweeper;
import byline.sinks.commit.BundleSweeper;
import byline.sinks.commit.Commits;
import byline.sinks.commit.RootCommitter;
import byline.sinks.commit.StoredManifest;
import byline.sinks.manifest.ManifestException;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import byline.sinks.store.StoredObject;
import byline.sinks.store.UnfinishedWrite;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stories that the seeds do not tell, on a real folder. */
class ScriptedStoriesTest {
    private final History block = new History("a");
    private final SplittableRandom random = new SplittableRandom(1);
    private ObjectStore store;

    @BeforeEach
    void open(@TempDir Path folder) {
        store = ObjectStores.open(folder.toString());
    }

    @AfterEach
    void close() {
        store.close();
    }

    private void publish(int signatures) {
        block.append(0, signatures);
        BlockCommitter.Policy policy = new BlockCommitter.Policy(History.LINEAGE, Weather.GRACE, null, true);
        Commits.await(
                new BlockCommitter(store, policy, Clock.systemUTC(), random::nextLong).publish(block.at(block.end())));
    }

    @Test
    void aRepairThatStartsTheGenerationsAgainIsSafeFromAStalledSweep() throws ManifestException {
        List.of(1, 1, 1, 1).forEach(this::publish);
        ObjectStore stalling = new ForwardingStore(store) {
            @Override
            public Stream<String> list(String folder) {
                store.put("a/manifest.json", text("{"));
                publish(2);
                return super.list(folder);
            }
        };

        new BlockSweeper(stalling, Weather.GRACE, Clock.systemUTC()).sweep("a");

        assertThat(StoredManifest.read(store, "a").orElseThrow().parse().files())
                .allSatisfy(file -> assertThat(all(store.list("a"))).contains("a/" + file.path()));
    }

    @Test
    void anUnfinishedWriteGoesOnlyOnceItCannotCommitOrIsLongStale() {
        publish(1);
        store.put("broken/manifest.json", text("{"));
        Instant now = Instant.now();
        Instant yesterday = now.minus(Duration.ofDays(1));
        Map<String, Instant> writes = Map.of(
                "a/1-0000000000000000/papers.arrow", now,
                "a/2-0000000000000000/papers.arrow", now,
                "a/2-1111111111111111/papers.arrow", yesterday,
                "a/1-0000000000000000/theirs.bin", yesterday,
                "new/1-0000000000000000/papers.arrow", now,
                "broken/1-0000000000000000/papers.arrow", yesterday);
        List<String> discarded = new ArrayList<>();
        ObjectStore withUploads = new ForwardingStore(store) {
            @Override
            public Stream<UnfinishedWrite> unfinishedWrites(Predicate<String> ours) {
                return writes.keySet().stream()
                        .filter(ours)
                        .map(path -> new UnfinishedWrite(path, writes.get(path), () -> discarded.add(path)));
            }
        };

        new BundleSweeper(withUploads, Duration.ZERO, Clock.systemUTC(), true, Programs.DEAF).sweep(Runnable::run);
        assertThat(discarded).isEmpty();

        new BundleSweeper(withUploads, Duration.ZERO, Clock.systemUTC(), false, Programs.DEAF).sweep(Runnable::run);
        assertThat(discarded)
                .containsExactlyInAnyOrder("a/1-0000000000000000/papers.arrow", "a/2-1111111111111111/papers.arrow");
    }

    @Test
    void aStalledRootWriterCannotDropADatasetThatFilledAgain() {
        RootCommitter root = new RootCommitter(store, Runnable::run);
        publish(1);
        root.update(Map.of("a", true));
        publish(0);
        ObjectStore stalling = new ForwardingStore(store) {
            private boolean stalled;

            @Override
            public Optional<StoredObject> open(String path) {
                Optional<StoredObject> found = super.open(path);
                if (path.equals("a/manifest.json") && !stalled) {
                    stalled = true;
                    publish(2);
                    root.update(Map.of("a", true));
                }
                return found;
            }
        };

        new RootCommitter(stalling, Runnable::run).update(Map.of("a", false));

        assertThat(read(store, "manifest.json")).contains("\"datasets\":[\"a\"]");
    }

    @Test
    void aRootThatIsRightAndUnthreatenedIsNotWrittenAgain() {
        RootCommitter root = new RootCommitter(store, Runnable::run);
        for (int signatures : List.of(1, 0, 2)) {
            publish(signatures);
            root.update(Map.of("a", signatures > 0));
            String settled = tag(store, "manifest.json");

            root.update(Map.of("a", signatures > 0));

            assertThat(tag(store, "manifest.json")).isEqualTo(settled);
        }
    }
}
