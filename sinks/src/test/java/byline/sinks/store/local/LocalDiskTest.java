package byline.sinks.store.local;

import static byline.sinks.store.ObjectStoreContract.all;
import static byline.sinks.store.ObjectStoreContract.read;
import static byline.sinks.store.ObjectStoreContract.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoredObject;
import byline.sinks.store.UnfinishedWrite;
import byline.sinks.store.Upload;
import byline.sinks.store.Upload.Swap;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the local store promises beyond the contract: other processes, and a disk that misbehaves. */
class LocalDiskTest {
    private static final int INCREMENTS = 60;

    @TempDir
    Path folder;

    private ObjectStore store;
    private final List<Process> processes = new ArrayList<>();

    /** Another process, which counts or holds the counter's lock until its input ends. */
    static final class Rival {
        private Rival() {}

        public static void main(String[] arguments) throws IOException {
            Root root = new Root(Path.of(arguments[1]));
            if (arguments[0].equals("count")) {
                count(root.folder());
                return;
            }
            try (SwapLock lock = new SwapLock(root)) {
                System.out.println(lock.tryLock(root.resolve("counter")) != null);
                System.in.read();
            }
        }
    }

    private static void count(Path root) {
        try (ObjectStore store = new LocalStore(root)) {
            int done = 0;
            while (done < INCREMENTS) {
                try (StoredObject counter = store.open("counter").orElseThrow()) {
                    Content longer = Content.of(new byte[(int) counter.size() + 1]);
                    done += store.upload()
                                            .commit("counter", counter.tag(), longer)
                                            .join()
                                    == Swap.DONE
                            ? 1
                            : 0;
                }
            }
        }
    }

    @BeforeEach
    void open() {
        store = new LocalStore(folder);
    }

    @AfterEach
    void close() {
        processes.forEach(Process::destroyForcibly);
        store.close();
    }

    private Process start(String job) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        Process process = new ProcessBuilder(java, "-cp", classes, Rival.class.getName(), job, folder.toString())
                .redirectError(Redirect.INHERIT)
                .start();
        processes.add(process);
        return process;
    }

    @Test
    void processesAndStoresThatRaceLoseNoUpdate() throws Exception {
        store.put("counter", text(""));
        List<Process> rivals = List.of(start("count"), start("count"));
        CompletableFuture<Void> sameJvm = CompletableFuture.runAsync(() -> count(folder));

        count(folder);

        sameJvm.join();
        for (Process rival : rivals) {
            assertThat(rival.waitFor()).isZero();
        }
        assertThat(folder.resolve("counter")).hasSize(4 * INCREMENTS);
    }

    @Test
    void aStoppedProcessHoldsUpOnlyItsOwnPathAndOnlyUntilItDies() throws Exception {
        Process holder = start("hold");
        assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("true");

        CompletableFuture<Swap> blocked = store.upload().commit("counter", null, text("1"));
        assertThat(store.upload().commit("other", null, text("1")).join()).isEqualTo(Swap.DONE);
        try (ObjectStore hasty = new LocalStore(folder, Duration.ofMillis(20))) {
            assertThatThrownBy(() -> InFlight.await(hasty.upload().commit("counter", null, text("2"))))
                    .hasMessageContaining("another process holds its lock");
        }
        assertThat(blocked).isNotDone();

        holder.destroyForcibly();
        assertThat(blocked.join()).isEqualTo(Swap.DONE);
    }

    @Test
    void oneFailureLeavesTheRestOfItsGroupAlone() throws IOException {
        Files.createDirectories(folder.resolve("7/manifest.json/in the way"));

        List<CompletableFuture<Swap>> commits = IntStream.range(0, 20)
                .mapToObj(block -> {
                    Upload upload = store.upload();
                    upload.create(block + "/1/x", text("x"));
                    return upload.commit(block + "/manifest.json", null, text("m"));
                })
                .toList();
        store.close();

        assertThat(commits)
                .filteredOn(CompletableFuture::isCompletedExceptionally)
                .containsExactly(commits.get(7));
        assertThat(all(store.list(""))).hasSize(38).doesNotContain("7/1/x");
    }

    @Test
    void aFileInTheWayIsALastingFailureAndIsKept() throws IOException {
        Files.writeString(folder.resolve("a"), "mine");

        assertThatThrownBy(() -> store.upload().create("a/x", text("x")))
                .hasMessageContaining("is in the way")
                .isInstanceOfSatisfying(
                        StoreException.class, e -> assertThat(e.isPassing()).isFalse());
        assertThatThrownBy(new LocalStore(folder.resolve("a/root"))::checkWritable)
                .hasMessageContaining("cannot write to");
        assertThat(read(store, "a")).isEqualTo("mine");
    }

    @Test
    void aFailedObjectFailsTheCommit() {
        store.put("a/1/x", text("another's"));
        Upload upload = store.upload();

        assertThatThrownBy(() -> upload.create("a/1/x", text("x"))).isInstanceOf(StoreException.class);

        assertThat(upload.commit("a/manifest.json", null, text("m"))).isCompletedExceptionally();
        assertThat(all(store.list(""))).containsExactly("a/1/x");
        assertThat(read(store, "a/1/x")).isEqualTo("another's");
    }

    @Test
    void writersSurviveTheRemovalOfTheFolderThatTheyShare() {
        List<CompletableFuture<Void>> writers = new ArrayList<>();
        for (String writer : List.of("a/b/one", "a/b/two", "a/c/three")) {
            Runnable churn = () -> IntStream.range(0, 1000).forEach(round -> {
                Upload upload = store.upload();
                upload.create(writer, text("x"));
                assertThat(folder.resolve(writer)).exists();
                store.delete(List.of(writer));
            });
            writers.add(CompletableFuture.runAsync(churn, work -> new Thread(work).start()));
        }

        writers.forEach(CompletableFuture::join);
    }

    @Test
    void aVersionIsAsOldAsItsRenameNotAsItsContent() throws IOException {
        Upload upload = store.upload();
        Path spill = Files.writeString(upload.spillFile("m"), "m");
        Files.setLastModifiedTime(spill, FileTime.from(Instant.EPOCH));

        upload.commit("m", null, new Content.OnDisk(spill, 1)).join();

        try (StoredObject object = store.open("m").orElseThrow()) {
            assertThat(object.modified()).isAfter(Instant.now().minus(Duration.ofHours(1)));
        }
    }

    @Test
    void aDeadWritersTemporariesAreHiddenUntilSwept() throws IOException {
        Files.writeString(store.upload().spillFile("manifest.json"), "half");
        store.upload().spillFile("a/1/x");
        assertThat(all(store.list(""))).isEmpty();

        all(store.unfinishedWrites(path -> false)).stream()
                .map(UnfinishedWrite::discard)
                .forEach(Runnable::run);

        assertThat(folder).isEmptyDirectory();
    }
}
