package byline.sinks.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.store.Upload.Swap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every store promises. */
public abstract class ObjectStoreContract {
    protected ObjectStore store;

    /** Opens a store on this test's root, which starts empty. */
    protected abstract ObjectStore openStore();

    @BeforeEach
    void open() {
        store = openStore();
    }

    @AfterEach
    void close() {
        store.close();
    }

    public static Content text(String text) {
        return Content.of(text.getBytes(UTF_8));
    }

    public static byte[] bytes(ObjectStore store, String path) {
        try (StoredObject object = store.open(path).orElseThrow()) {
            return object.content().readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(ObjectStore store, String path) {
        return new String(bytes(store, path), UTF_8);
    }

    public static String tag(ObjectStore store, String path) {
        try (StoredObject object = store.open(path).orElseThrow()) {
            return object.tag();
        }
    }

    public static <T> List<T> all(Stream<T> stream) {
        try (stream) {
            return stream.toList();
        }
    }

    public static byte[] randomBytes(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return bytes;
    }

    protected Swap swap(String path, String tag, String text) {
        return store.upload().commit(path, tag, text(text)).join();
    }

    @Test
    void anEmptyStoreHasNothing() {
        assertThat(store.open("a/manifest.json")).isEmpty();
        assertThat(all(store.list(""))).isEmpty();
        assertThat(all(store.list("a"))).isEmpty();
        assertThat(all(store.folders())).isEmpty();
    }

    @Test
    void putReplacesAnObjectWhole() {
        store.put("a/b", text("a longer first text"));
        store.put("a/b", text("second"));
        store.put("a/empty", text(""));

        try (StoredObject object = store.open("a/b").orElseThrow()) {
            assertThat(object.size()).isEqualTo(6);
            assertThat(Duration.between(object.modified(), Instant.now()).abs()).isLessThan(Duration.ofMinutes(10));
        }
        assertThat(read(store, "a/b")).isEqualTo("second");
        assertThat(read(store, "a/empty")).isEmpty();
        assertThat(store.open("a")).isEmpty();
    }

    @Test
    void namesAreNeverEscapedOrUnescaped() {
        List<String> paths = List.of("k=a%20b/x", "k=a b/x", "k=a+b/x", "k=a%2Fb/x", "q?#&/x");
        paths.forEach(path -> store.put(path, text(path)));

        assertThat(all(store.list(""))).containsExactlyInAnyOrderElementsOf(paths);
        assertThat(all(store.list("k=a%20b"))).containsExactly("k=a%20b/x");
        assertThat(paths).allSatisfy(path -> assertThat(read(store, path)).isEqualTo(path));
        store.delete(paths);
        assertThat(all(store.list(""))).isEmpty();
    }

    @Test
    void pathsThatLeaveTheRootAreRefused() {
        for (String path : List.of("../x", "a/../../x", "/x", "a//x", "./x", "")) {
            assertThatThrownBy(() -> store.open(path)).isInstanceOf(StoreException.class);
            assertThatThrownBy(() -> store.put(path, text("x"))).isInstanceOf(StoreException.class);
            assertThatThrownBy(() -> store.delete(List.of(path))).isInstanceOf(StoreException.class);
            assertThatThrownBy(() -> store.upload().create(path, text("x"))).isInstanceOf(StoreException.class);
        }
    }

    @Test
    void aListingStopsAtItsFolder() {
        Stream.of("a/1/x", "a/y", "ab/z", "top").forEach(path -> store.put(path, text(path)));

        assertThat(all(store.list("a"))).containsExactlyInAnyOrder("a/1/x", "a/y");
        assertThat(all(store.list("a/"))).containsExactlyInAnyOrder("a/1/x", "a/y");
        assertThat(all(store.folders())).containsExactlyInAnyOrder("a", "ab");
    }

    @Test
    void deletingAFoldersLastObjectRemovesTheFolder() {
        store.put("a/1/x", text("x"));
        store.put("b/y", text("y"));

        store.delete(List.of("a/1/x", "a/never-there"));

        assertThat(all(store.folders())).containsExactly("b");
    }

    @Test
    void aSwapNeedsTheCurrentTag() {
        assertThat(swap("a/manifest.json", null, "one")).isEqualTo(Swap.DONE);
        String first = tag(store, "a/manifest.json");

        assertThat(swap("a/manifest.json", null, "no")).isEqualTo(Swap.REFUSED);
        assertThat(swap("a/manifest.json", first, "two")).isEqualTo(Swap.DONE);
        assertThat(swap("a/manifest.json", first, "no")).isEqualTo(Swap.REFUSED);
        assertThat(read(store, "a/manifest.json")).isEqualTo("two");
    }

    @Test
    void anOpenObjectStaysItsVersion() throws IOException {
        swap("m", null, "one");
        String first = tag(store, "m");

        try (StoredObject object = store.open("m").orElseThrow()) {
            swap("m", first, "the second");
            assertThat(object.tag()).isEqualTo(first);
            assertThat(object.size()).isEqualTo(3);
            assertThat(object.content()).hasContent("one");
        }
    }

    @Test
    void aCommitCarriesBuffersAndSpilledFiles() throws IOException {
        byte[] large = randomBytes(35 << 20);
        Upload upload = store.upload();
        ByteBuffer reused = ByteBuffer.allocateDirect(8).put("..first.".getBytes(UTF_8));
        upload.create("a/1/small", new Content.InMemory(reused.position(2).limit(7)));
        reused.clear().put(new byte[8]);
        Path spill = Files.write(upload.spillFile("a/1/spilled"), large);
        upload.create("a/1/spilled", new Content.OnDisk(spill, large.length));
        upload.create("a/1/buffered", Content.of(large));

        assertThat(upload.commit("a/manifest.json", null, text("m")).join()).isEqualTo(Swap.DONE);

        assertThat(read(store, "a/1/small")).isEqualTo("first");
        assertThat(Arrays.mismatch(bytes(store, "a/1/spilled"), large)).isEqualTo(-1);
        assertThat(Arrays.mismatch(bytes(store, "a/1/buffered"), large)).isEqualTo(-1);
        assertThat(all(store.list(""))).hasSize(4);
        assertThat(all(store.unfinishedWrites(path -> true))).isEmpty();
    }

    @Test
    void aSpilledManifestIsUnseenUntilItIsSwappedIn() throws IOException {
        byte[] large = randomBytes(20 << 20);
        swap("manifest.json", null, "old");
        String old = tag(store, "manifest.json");

        for (Swap expected : List.of(Swap.DONE, Swap.REFUSED)) {
            String before = tag(store, "manifest.json");
            Upload upload = store.upload();
            Path spill = Files.write(upload.spillFile("manifest.json"), large);
            assertThat(tag(store, "manifest.json")).isEqualTo(before);

            Content content = new Content.OnDisk(spill, large.length);
            assertThat(upload.commit("manifest.json", old, content).join()).isEqualTo(expected);
            assertThat(spill).doesNotExist();
        }
        assertThat(Arrays.mismatch(bytes(store, "manifest.json"), large)).isEqualTo(-1);
    }

    @Test
    void anAbandonedUploadLeavesNothing() throws IOException {
        Upload upload = store.upload();
        upload.create("a/1/x", text("x"));
        Path spill = Files.writeString(upload.spillFile("a/1/y"), "half");

        upload.abandon();
        store.close();

        store = openStore();
        assertThat(spill).doesNotExist();
        assertThat(all(store.folders())).isEmpty();
    }

    @Test
    void aSpillFileThatWasPutOutlivesItsUpload() throws IOException {
        Upload upload = store.upload();
        store.put("a/x", new Content.OnDisk(Files.writeString(upload.spillFile("a/x"), "kept"), 4));

        upload.abandon();

        assertThat(read(store, "a/x")).isEqualTo("kept");
    }

    @Test
    void abandoningAfterACommitRemovesOnlyARefusedUpload() {
        for (String folder : List.of("a/won/", "a/lost/")) {
            Upload upload = store.upload();
            upload.create(folder + "x", text("x"));
            upload.commit("a/manifest.json", null, text(folder)).join();
            upload.abandon();
        }
        store.close();

        store = openStore();
        assertThat(all(store.list(""))).containsExactlyInAnyOrder("a/manifest.json", "a/won/x");
    }

    @Test
    void closingWaitsForCommitsInFlight() {
        List<CompletableFuture<Swap>> commits = new ArrayList<>();
        for (int block = 0; block < 100; block++) {
            Upload upload = store.upload();
            upload.create(block + "/1/x", text("x"));
            commits.add(upload.commit(block + "/manifest.json", null, text("m")));
        }

        store.close();

        assertThat(commits).allSatisfy(commit -> assertThat(commit).isCompletedWithValue(Swap.DONE));
        store = openStore();
        assertThat(all(store.list(""))).hasSize(200);
        assertThat(all(store.folders())).hasSize(100);
    }

    @Test
    void ofEightRacingWritersExactlyOneWinsEachRound() {
        List<ObjectStore> writers = Stream.generate(this::openStore).limit(8).toList();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            for (int round = 0; round < 15; round++) {
                String base = round == 0 ? null : tag(store, "m");
                String prefix = round + " by ";
                List<CompletableFuture<Swap>> races = IntStream.range(0, 8)
                        .mapToObj(i -> CompletableFuture.supplyAsync(
                                () -> writers.get(i)
                                        .upload()
                                        .commit("m", base, text(prefix + i))
                                        .join(),
                                threads))
                        .toList();
                List<Swap> swaps = races.stream().map(CompletableFuture::join).toList();

                assertThat(swaps).containsOnlyOnce(Swap.DONE).containsOnly(Swap.DONE, Swap.REFUSED);
                assertThat(read(store, "m")).isEqualTo(prefix + swaps.indexOf(Swap.DONE));
            }
        } finally {
            threads.shutdown();
            writers.forEach(ObjectStore::close);
        }
    }

    @Test
    void theCheckBeforeWritingLeavesNothing() {
        store.checkWritable();

        assertThat(all(store.list(""))).isEmpty();
        assertThat(all(store.unfinishedWrites(path -> true))).isEmpty();
    }
}
