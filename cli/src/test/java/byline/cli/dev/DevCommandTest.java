package byline.cli.dev;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevCommandTest {
    private static final String ONE_BAD_LINE = """
            {"block": "a quill", "type": "signature", "signature_id": "s1", "paper_id": "p1", "author_position": 0, "author_last": "Quill"}
            {"block": "a quill", "type": "seed", "signature": "s1"}
            {"block": "a quill", "type": "paper", "paper_id": "p1", "authors": [{"position": 0, "author_name": "Ada Quill"}]}
            """;

    @TempDir
    Path folder;

    @Test
    void theGoodEntriesArePublishedAndASecondRunLeavesTheSameBundle() throws IOException {
        Path events = Files.writeString(folder.resolve("events.jsonl"), ONE_BAD_LINE);
        Path bundle = folder.resolve("out");
        Outcome first = dev(0, 0, "--load", events, "--output", bundle, "--once", "--tasks", 1);
        assertThat(first.status()).as(first.err()).isOne();
        assertThat(first.out()).containsPattern("(?m)^ready --bootstrap-servers 127.0.0.1:\\d+ --schema-registry http");
        Map<Path, String> published = contents(bundle);
        assertThat(published.get(bundle.resolve("manifest.json"))).contains("a_quill");

        Outcome second = dev(0, 0, "--load", events, "--output", bundle, "--once", "--tasks", 1);
        assertThat(second.status()).isOne();
        assertThat(second.err()).contains("already loaded").doesNotContain("byline:");
        assertThat(contents(bundle)).isEqualTo(published);
    }

    @Test
    void aBusyPortIsOneLineThatNamesItsOption() throws IOException {
        try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = taken.getLocalPort();
            assertFails(dev(port, 0), "127.0.0.1:" + port, "--port");
            assertFails(dev(0, port), "127.0.0.1:" + port, "--registry-port");
        }
    }

    @Test
    void aDataFolderInUseIsOneLine() throws IOException {
        FolderLock other = FolderLock.acquire(folder.resolve("data"));
        try (other) {
            assertFails(dev(0, 0), "is in use");
        }
    }

    @Test
    void aMissingInputIsReportedBeforeAnythingIsMade() {
        assertFails(dev(0, 0, "--load", folder.resolve("absent.jsonl")), "absent.jsonl: no such file");
        assertThat(folder).isEmptyDirectory();
    }

    private Outcome dev(int port, int registryPort, Object... more) {
        Stream<Object> servers =
                Stream.of("dev", "--data-dir", folder.resolve("data"), "--port", port, "--registry-port", registryPort);
        return Outcome.of(Stream.concat(servers, Stream.of(more)).toArray());
    }

    private static void assertFails(Outcome outcome, String... words) {
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).hasLineCount(1).contains(words);
    }

    private static Map<Path, String> contents(Path root) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
