package byline.cli.ingest;

import byline.serdes.wire.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads S2AND's answer: {@code {cluster: [signature ids]}}, alone or under the key {@code clusters}. */
final class PredictedClusters {
    private static final String WRAPPER = "clusters";

    /** The clusters and the problems of one reading of the file. */
    private static final class Reading {
        final Map<String, Integer> clusterOf = new LinkedHashMap<>();
        final List<String> problems = new ArrayList<>();
        private int clusters;

        void problem(String place, String problem) {
            problems.add(place + ": " + problem);
        }

        void add(@Nullable String name, @Nullable Object members) throws BadEntryException {
            if (name == null || !(members instanceof List<?>)) {
                throw new BadEntryException(
                        "a prediction maps each cluster to a list of signature ids (an answer key such as clusters.json never becomes seeds)");
            }
            Integer cluster = clusters++;
            for (String id : Values.ids("the cluster", members)) {
                if (!cluster.equals(clusterOf.computeIfAbsent(id, first -> cluster))) {
                    throw Values.wrong("a signature", "is in two clusters", id);
                }
            }
        }
    }

    private PredictedClusters() {}

    /** Each signature's cluster, by its place in the file: S2AND's own names mean nothing after the call. */
    static Map<String, Integer> read(TextFile file) throws IOException {
        Reading bare = new Reading();
        Reading wrapped = new Reading();
        Reading[] chosen = {bare};
        JsonDocument.read(
                file,
                wrapped::problem,
                document -> document.members("the prediction", key -> {
                    if (Fields.usualName(key).equals(WRAPPER) && document.atObject()) {
                        chosen[0] = wrapped;
                        document.entries(WRAPPER, wrapped::add);
                    } else {
                        // Beside the wrapper S2AND puts other results, so these are faults only if there is no wrapper.
                        document.entry(key, (name, members) -> {
                            try {
                                bare.add(name, members);
                            } catch (BadEntryException e) {
                                bare.problem(document.place(), "entry " + Utf8.show(key) + ": " + e.getMessage());
                            }
                        });
                    }
                }));
        List<String> problems = wrapped.problems.isEmpty() ? chosen[0].problems : wrapped.problems;
        if (!problems.isEmpty()) {
            throw new IOException(problems.getFirst() + "; nothing was sent");
        }
        if (chosen[0].clusterOf.isEmpty()) {
            throw new IOException(file.name() + " holds no cluster; nothing was sent");
        }
        return chosen[0].clusterOf;
    }
}
