package byline.cli.ingest;

import static byline.cli.console.Counts.count;

import byline.serdes.event.SeedEvent;
import byline.serdes.wire.Utf8;
import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.DatasetFiles;
import byline.sinks.read.TableReader;
import byline.sinks.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** S2AND's clusters as prediction events, only for the signatures whose seed they change. It is checked whole first. */
final class Prediction implements Source {
    private static final int STRANGERS_SHOWN = 5;

    private final String name;
    private final Map<String, Integer> clusterOf;
    private final Map<String, String> blockOf = new HashMap<>();
    private final Map<String, ClusterNaming> namings = new HashMap<>();

    private Prediction(String name, Map<String, Integer> clusterOf) {
        this.name = name;
        this.clusterOf = clusterOf;
    }

    /** Reads the answer, and the dataset or bundle that S2AND was given. */
    static Prediction read(TextFile file, Bundle input) throws IOException {
        Prediction prediction = new Prediction(file.name(), PredictedClusters.read(file));
        input.forEachDataset(dataset -> {
            try (DatasetFiles files = dataset.open(any -> List.of(Table.SIGNATURES.key(), Table.CLUSTER_SEEDS.key()))) {
                prediction.learn(files);
            }
        });
        List<String> strangers = prediction.clusterOf.keySet().stream()
                .filter(id -> !prediction.blockOf.containsKey(id))
                .toList();
        if (!strangers.isEmpty()) {
            throw new IOException(file.name() + " names " + count(strangers.size(), "signature")
                    + " that "
                    + input.root().location("") + " does not have: "
                    + strangers.stream()
                            .limit(STRANGERS_SHOWN)
                            .map(Utf8::show)
                            .collect(Collectors.joining(", ", "", strangers.size() > STRANGERS_SHOWN ? ", ..." : ""))
                    + "; nothing was sent");
        }
        return prediction;
    }

    @Override
    public void sendTo(Outbox outbox) throws IOException {
        Map<String, Map<Integer, List<String>>> byBlock = new LinkedHashMap<>();
        clusterOf.forEach((id, cluster) -> byBlock.computeIfAbsent(
                        Objects.requireNonNull(blockOf.get(id)), block -> new LinkedHashMap<>())
                .computeIfAbsent(cluster, first -> new ArrayList<>())
                .add(id));
        for (Map.Entry<String, Map<Integer, List<String>>> block : byBlock.entrySet()) {
            send(block.getKey(), List.copyOf(block.getValue().values()), outbox);
        }
    }

    private void send(String block, List<List<String>> clusters, Outbox outbox) throws IOException {
        ClusterNaming naming = namings.getOrDefault(block, new ClusterNaming(Map.of()));
        List<String> ids = naming.name(block, clusters);
        for (int cluster = 0; cluster < clusters.size(); cluster++) {
            String id = ids.get(cluster);
            for (String member : clusters.get(cluster)) {
                if (naming.isSeed(member, id)) {
                    outbox.tally("signatures that keep their seed, and so need no event", 1);
                } else {
                    outbox.attempt(() -> name, () -> outbox.send(block, SeedEvent.prediction(member, id)));
                }
            }
        }
    }

    /** Keeps the blocks of the predicted signatures, and every seed of a dataset that has any of them. */
    private void learn(DatasetFiles files) {

        TableReader signatures = files.table(Table.SIGNATURES);
        Set<String> blocks = new HashSet<>();
        signatures.forEachRow(row -> {
            String id = signatures.column("signature_id").text(row);
            if (id != null && clusterOf.containsKey(id)) {
                blocks.add(place(id, signatures, row));
            }
        });
        if (!blocks.isEmpty() && files.dataset().has(Table.CLUSTER_SEEDS)) {
            ClusterNaming naming = new ClusterNaming(seeds(files.table(Table.CLUSTER_SEEDS)));
            blocks.forEach(block -> namings.put(block, naming));
        }
    }

    private String place(String id, TableReader signatures, int row) {
        String block = signatures.column("author_block").text(row);
        if (block == null) {
            throw new BundleException(
                    signatures.fault(row, "author_block is missing, and a prediction needs its block"));
        }
        String other = blockOf.putIfAbsent(id, block);
        if (other != null) {
            throw new BundleException(signatures.fault(
                    row,
                    "signature " + Utf8.show(id) + " is also in block " + Utf8.show(other)
                            + "; name the one dataset that was predicted"));
        }
        return block;
    }

    private static Map<String, String> seeds(TableReader table) {
        Map<String, String> seeds = new HashMap<>();
        table.forEachRow(row -> {
            String signature = table.column("signature_id").text(row);
            String cluster = table.column("cluster_id").text(row);
            if (signature == null || cluster == null) {
                throw new BundleException(table.fault(row, "a seed holds a null"));
            }
            seeds.put(signature, cluster);
        });
        return seeds;
    }
}
