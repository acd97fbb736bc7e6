package byline.sinks.pull;

import byline.sinks.manifest.Json;
import byline.sinks.read.AnswerKey;
import byline.sinks.read.ColumnView;
import byline.sinks.read.Fault;
import byline.sinks.read.Keys;
import byline.sinks.read.OpenFile;
import byline.sinks.read.TableReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The user's answer key, from which each dataset gets the part that concerns its signatures. */
final class Labels {
    /** One dataset's answer key, and how many of its signatures are not in it. */
    record Cut(byte[] json, long unlabelled) {}

    private final Keys signatures = new Keys();
    private final Keys clusters = new Keys();
    private final String sha256;
    private int[] clusterOf = new int[64];

    private Labels(OpenFile file) {
        sha256 = file.sha256();
        AnswerKey.read(file, (cluster, signature) -> {
            int number = Keys.number(clusters.add(cluster));
            int added = signatures.add(signature);
            if (added >= 0) {
                clusterOf = added < clusterOf.length ? clusterOf : Arrays.copyOf(clusterOf, added * 2);
                clusterOf[added] = number;
            } else if (clusterOf[~added] != number) {
                throw file.fault("the signature " + Fault.quote(signature) + " is in two clusters, "
                        + Fault.quote(clusters.text(clusterOf[~added])) + " and " + Fault.quote(cluster));
            }
        });
    }

    static Labels read(Path path) {
        try (OpenFile file = OpenFile.local(path)) {
            return new Labels(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String sha256() {
        return sha256;
    }

    Cut cutTo(TableReader present) {
        ColumnView id = present.column(0);
        Map<Integer, List<String>> members = new TreeMap<>();
        present.forEachRow(row -> {
            int number = signatures.find(id, row);
            if (number != Keys.ABSENT) {
                members.computeIfAbsent(clusterOf[number], cluster -> new ArrayList<>())
                        .add(signatures.text(number));
            }
        });
        byte[] json = Json.write(out -> {
            for (Map.Entry<Integer, List<String>> cluster : members.entrySet()) {
                String name = clusters.text(cluster.getKey());
                out.writeObjectFieldStart(name);
                out.writeStringField("cluster_id", name);
                Json.writeTexts(out, AnswerKey.MEMBERS, cluster.getValue());
                out.writeNumberField("model_version", -1);
                out.writeEndObject();
            }
        });
        return new Cut(
                json,
                present.layout().rows()
                        - members.values().stream().mapToLong(List::size).sum());
    }
}
