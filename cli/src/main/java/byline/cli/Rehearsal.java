package byline.cli;

import byline.cli.dev.DevCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the main commands on a tiny sample in a scratch folder, so that {@code bin/byline} can archive the classes
 * that they load. It ignores the user's settings and reaches only its own broker and registry.
 */
public final class Rehearsal {
    static final String EVENTS = """
            {"block": "a quill", "type": "signature", "signature_id": "s1", "paper_id": "p1", "author_position": 0, "author_last": "Quill"}
            {"block": "a quill", "type": "paper", "paper_id": "p1", "title": "On ink", "authors": [{"position": 0, "author_name": "Ada Quill"}]}
            {"block": "a quill", "type": "paper", "paper_id": "p1", "part": "SPECTER2", "embedding": [0.5, 0.25]}
            {"block": "a quill", "type": "seed", "signature_id": "s1", "cluster_id": "c1"}
            """;

    private Rehearsal() {}

    /** The one argument is the scratch folder. */
    public static void main(String[] args) throws IOException {
        Byline.prepareProcess();
        Path folder = Path.of(args[0]);
        String events =
                Files.writeString(folder.resolve("events.jsonl"), EVENTS).toString();
        String bundle = folder.resolve("bundle").toString();
        try (DevCluster servers = DevCluster.start(folder.resolve("dev"), Map.of())) {
            Map<String, String> settings = Map.of(
                    "BYLINE_BOOTSTRAP_SERVERS", servers.broker().bootstrapServers(),
                    "BYLINE_SCHEMA_REGISTRY", servers.registry().url(),
                    "BYLINE_STATE_DIR", folder.resolve("state").toString(),
                    "BYLINE_TASKS", "1",
                    "BYLINE_EMBEDDING_DIMENSION", "2");
            for (List<String> command : List.of(
                    List.of("run", "--help"),
                    List.of("ingest", events),
                    List.of("run", "--once", "--output", bundle),
                    List.of("replay", "--output", bundle + "-replayed"),
                    List.of("inspect", bundle, "--block", "a quill"),
                    List.of("inspect", bundle, "--block", "a quill", "--json"),
                    List.of("status"),
                    List.of("validate", bundle),
                    List.of("pull", bundle, "--to", bundle + "-pulled"))) {
                if (Byline.execute(command, settings, System.out, System.err) != Byline.DONE) {
                    throw new IOException("the rehearsal of '" + command.getFirst() + "' failed");
                }
            }
        }
        System.exit(Byline.DONE);
    }
}
