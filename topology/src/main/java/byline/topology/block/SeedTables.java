package byline.topology.block;

import byline.serdes.check.EntityKind;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Settles assignments, predictions, pairs and altered marks against each other. People outrank the model. */
final class SeedTables {
    private record Seed(Id cluster, boolean assigned) {}

    private final Snapshot snapshot;
    private final IdSet signatures;
    private final Map<Id, Seed> seeds = new LinkedHashMap<>();
    private final Map<Id, Entity> unassigned = new HashMap<>();
    private List<Id> disallows = List.of();
    private List<Id> exclusions = List.of();
    private long assignments;
    private long predictions;

    SeedTables(Snapshot snapshot, IdSet signatures) {
        this.snapshot = snapshot;
        this.signatures = signatures;
    }

    /** Reads the snapshot. It comes before anything else. */
    SeedTables settle() {
        snapshot.scan(EntityKind.ASSIGNMENT, this::addAssignment);
        snapshot.scan(EntityKind.PREDICTION, this::addPrediction);
        disallows = liveIds(EntityKind.DISALLOW);
        exclusions = liveIds(EntityKind.EXCLUSION);
        dropContradictedPredictions(List.of(disallows, exclusions));
        return this;
    }

    boolean hasSeed(Id signature) {
        return seeds.containsKey(signature);
    }

    boolean isAssigned(Id signature) {
        Seed seed = seeds.get(signature);
        return seed != null && seed.assigned;
    }

    boolean isPairPublished(Id pair) {
        return signatures.contains(pair.firstOfPair())
                && signatures.contains(pair.secondOfPair())
                && !sharesCluster(pair);
    }

    void write(TableSink sink) {
        writeSeeds(sink);
        writePairs(disallows, Table.CLUSTER_SEED_DISALLOWS, Withheld.DISALLOWS, sink);
        writePairs(exclusions, Table.PROFILE_EXCLUSIONS, Withheld.EXCLUSIONS, sink);
        writeAltered(sink);
    }

    private void addAssignment(Entity assignment) {
        if (assignment.isDeleted()) {
            Entity delete = assignment.copy();
            unassigned.put(delete.id(), delete);
        } else {
            assignments++;
            offer(assignment, true);
        }
    }

    private void addPrediction(Entity prediction) {
        if (!prediction.isDeleted()) {
            predictions++;
            if (!prediction.isOverruledBy(unassigned.get(prediction.id()))) {
                offer(prediction, false);
            }
        }
    }

    private void offer(Entity seed, boolean assigned) {
        if (signatures.contains(seed.id())) {
            Id cluster = new Id(seed.bytes(), seed.bodyStart(), seed.end()).copy();
            seeds.putIfAbsent(seed.id().copy(), new Seed(cluster, assigned));
        }
    }

    private List<Id> liveIds(EntityKind kind) {
        List<Id> ids = new ArrayList<>();
        snapshot.scan(kind, entity -> {
            if (!entity.isDeleted()) {
                ids.add(entity.id().copy());
            }
        });
        return ids;
    }

    /** Every pair is judged against the seeds as they stood before any gave way, so the order of pairs is of no account. */
    private void dropContradictedPredictions(List<List<Id>> pairsByKind) {
        List<Id> contradicted = new ArrayList<>();
        for (List<Id> pairs : pairsByKind) {
            for (Id pair : pairs) {
                if (sharesCluster(pair)) {
                    contradicted.add(pair.firstOfPair());
                    contradicted.add(pair.secondOfPair());
                }
            }
        }
        for (Id signature : contradicted) {
            seeds.computeIfPresent(signature, (id, seed) -> seed.assigned ? seed : null);
        }
    }

    private boolean sharesCluster(Id pair) {
        Seed first = seeds.get(pair.firstOfPair());
        Seed second = seeds.get(pair.secondOfPair());
        return first != null && second != null && first.cluster.equals(second.cluster);
    }

    private void writeSeeds(TableSink sink) {
        TableWriter table = sink.begin(Table.CLUSTER_SEEDS);
        long assigned = 0;
        for (Map.Entry<Id, Seed> seed : seeds.entrySet()) {
            Rows.id(seed.getKey(), table);
            Rows.id(seed.getValue().cluster, table);
            assigned += seed.getValue().assigned ? 1 : 0;
        }
        sink.end(table);
        sink.withhold(Withheld.ASSIGNMENTS, assignments - assigned);
        sink.withhold(Withheld.PREDICTIONS, predictions - (seeds.size() - assigned));
    }

    private void writePairs(List<Id> pairs, Table name, Withheld reason, TableSink sink) {
        TableWriter table = sink.begin(name);
        for (Id pair : pairs) {
            if (isPairPublished(pair)) {
                Rows.id(pair.firstOfPair(), table);
                Rows.id(pair.secondOfPair(), table);
            }
        }
        sink.withhold(reason, pairs.size() - table.rows());
        sink.end(table);
    }

    private void writeAltered(TableSink sink) {
        List<Id> marks = liveIds(EntityKind.ALTERED);
        TableWriter table = sink.begin(Table.ALTERED_CLUSTER_SIGNATURES);
        for (Id signature : marks) {
            if (hasSeed(signature)) {
                Rows.id(signature, table);
            }
        }
        sink.withhold(Withheld.ALTERED_MARKS, marks.size() - table.rows());
        sink.end(table);
    }
}
