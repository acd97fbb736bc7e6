package byline.cli.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.cli.console.Invocation;
import byline.cli.ingest.Ingest;
import byline.cli.ingest.IngestSummary;
import byline.cli.options.EmbeddingOptions;
import byline.sinks.table.Sha256;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.Topics;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * The input of {@code dev --load}. The data folder remembers the last load's digest and where the topics then ended, so
 * a local file or folder is not sent again while neither has changed. A stream or a URI is always sent.
 */
final class Load {
    private static final String UNKNOWN = "";

    private final String location;
    private final EmbeddingOptions embeddings;
    private final JsonFile last;
    private final String digest;

    /** {@code written} are the folders that this command writes, which do not count as input if they lie inside it. */
    Load(String location, EmbeddingOptions embeddings, Path dataDir, List<Path> written) throws IOException {
        this.location = location;
        this.embeddings = embeddings;
        last = new JsonFile(dataDir.resolve("loaded.json"));
        String options = embeddings.models() + " " + embeddings.dimension();
        digest = canBeReadTwice(location) ? digest(absolute(Path.of(location)), options, written) : UNKNOWN;
    }

    /** Returns the number of bad entries, whether they were found now or by the same load before. */
    long send(Invocation invocation, Cluster cluster, Admin admin, Topics topics) throws IOException {
        JsonNode before = last.read();
        if (!digest.equals(UNKNOWN)
                && before.path("digest").asText().equals(digest)
                && before.path("topic_ends").asText().equals(topicEnds(admin, topics))) {
            long bad = before.path("bad_entries").asLong();
            String remark = " Bad entries left out: " + bad + "; to see them again, delete " + last.path() + ".";
            invocation.err().println(location + " is already loaded." + (bad == 0 ? "" : remark));
            return bad;
        }
        IngestSummary summary = new Ingest(invocation, cluster, topics, embeddings).send(location);
        invocation.out().println(summary.text());
        last.write(JsonFile.JSON
                .createObjectNode()
                .put("digest", digest)
                .put("topic_ends", topicEnds(admin, topics))
                .put("bad_entries", summary.badEntries()));
        return summary.badEntries();
    }

    private static boolean canBeReadTwice(String location) throws IOException {
        return !location.equals("-")
                && !location.contains("://")
                && !Files.readAttributes(Path.of(location), BasicFileAttributes.class)
                        .isOther();
    }

    private static String digest(Path input, String options, List<Path> written) throws IOException {
        List<Path> leftOut = written.stream()
                .map(Load::absolute)
                .filter(folder -> !input.startsWith(folder))
                .toList();
        MessageDigest digest = Sha256.start();
        try (var sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest);
                Stream<Path> tree = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
            sink.write(options.getBytes(UTF_8));
            for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
                if (leftOut.stream().noneMatch(file::startsWith)) {
                    sink.write(("\0" + input.relativize(file) + "\0" + Files.size(file) + "\0").getBytes(UTF_8));
                    Files.copy(file, sink);
                }
            }
        }
        return Sha256.finish(digest);
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    private static String topicEnds(Admin admin, Topics topics) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        Cluster.await(admin.describeTopics(topics.inputs()).allTopicNames(), "describe the input topics")
                .forEach((name, topic) -> topic.partitions()
                        .forEach(partition ->
                                wanted.put(new TopicPartition(name, partition.partition()), OffsetSpec.latest())));
        Map<String, Long> ends = new TreeMap<>();
        Cluster.await(admin.listOffsets(wanted).all(), "find where the input topics end")
                .forEach((partition, end) -> ends.put(partition.toString(), end.offset()));
        return ends.toString();
    }
}
