package byline.cli.dev;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.console.Invocation;
import byline.cli.console.StopSignal;
import byline.cli.options.EmbeddingOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadTest {
    private static final String SEED = """
            {"block": "a quill", "type": "seed", "signature_id": "s1", "cluster_id": "c1"}
            """;

    private final SharedDev dev = SharedDev.withNewPrefix();

    @TempDir
    Path folder;

    @Test
    void aFileIsSentAgainOnlyWhenItOrTheTopicsChanged() throws IOException {
        Path file = Files.writeString(folder.resolve("events.jsonl"), SEED);
        assertThat(load(file)).contains("Sent 1 event");
        assertThat(load(file)).contains("already loaded");

        Files.writeString(file, SEED.replace("c1", "c2"));
        assertThat(load(file)).contains("Sent 1 event");

        assertThat(dev.byline("ingest", file).status()).isZero();
        assertThat(load(file)).contains("Sent 1 event");
    }

    private String load(Path file) throws IOException {
        var output = new ByteArrayOutputStream();
        var stream = new PrintStream(output, true, UTF_8);
        var invocation = new Invocation(Map.of(), InputStream.nullInputStream(), stream, stream, new StopSignal());
        try (Admin admin = dev.cluster().admin()) {
            new Load(file.toString(), new EmbeddingOptions(), folder, List.of())
                    .send(invocation, dev.cluster(), admin, dev.topics());
        }
        return output.toString(UTF_8);
    }
}
