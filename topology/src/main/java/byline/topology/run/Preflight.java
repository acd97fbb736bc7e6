package byline.topology.run;

import byline.sinks.commit.OutputClaim;
import byline.sinks.commit.RefusedException;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.manifest.Lineage;
import byline.sinks.store.ObjectStore;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.TopicSetup;
import byline.topology.history.Inputs;
import byline.topology.history.Offsets;
import byline.topology.history.Stretch;
import byline.topology.publish.BundleSettings;
import byline.topology.streams.BlockTopology;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Everything that must hold before an instance reads a record: topics, state and output all tell one whole history. */
final class Preflight {
    /** The input topics, and what the application's state and the output are built from. */
    record Cleared(Inputs inputs, BundleIdentity application, BundleIdentity output) {}

    private static final String REBUILD = "Rebuild under a new --application-id";

    private final Cluster cluster;
    private final Admin admin;
    private final BundleSettings bundle;
    private final RunSettings run;
    private final String application;

    Preflight(Cluster cluster, Admin admin, BundleSettings bundle, RunSettings run) {
        this.cluster = cluster;
        this.admin = admin;
        this.bundle = bundle;
        this.run = run;
        this.application = "the application " + run.applicationId();
    }

    Cleared check(ObjectStore store) {
        TopicSetup.ensureInputs(admin, bundle.topics());
        Inputs inputs = Inputs.describe(admin, bundle.topics());
        // Read first: a live instance moves these on, and retention may follow it.
        List<Stretch> history = Stretch.of(admin, inputs.partitions());
        Map<TopicPartition, Long> committed = Offsets.committed(admin, run.applicationId());
        committed.keySet().retainAll(inputs.partitions());
        Lineage lineage = new Lineage(inputs.topics(), bundle.embeddings());

        IdentityTopic identityTopic = new IdentityTopic(cluster, admin, IdentityTopic.nameFor(run.applicationId()));
        Map<String, TopicDescription> own = ownTopics(identityTopic.name());
        Optional<BundleIdentity> known =
                own.containsKey(identityTopic.name()) ? identityTopic.read() : Optional.empty();
        known.ifPresent(identity -> checkSameLineage(identity, lineage));
        checkState(own, known.isPresent(), history, committed);

        boolean fresh = known.isEmpty() || (committed.isEmpty() && known.get().trimmedStarts() != null);
        String trimmedStarts = fresh
                ? Inputs.trimmedStarts(history, bundle.acceptTrimmedTopics())
                : known.orElseThrow().trimmedStarts();
        BundleIdentity wanted = new BundleIdentity(UUID.randomUUID().toString(), lineage, null, trimmedStarts);
        if (!fresh) {
            checkNothingLost(history, committed);
        }
        // After checkState, so that nobody is asked to put empty topics in the place of lost state.
        WrittenTopics.check(admin, bundle.topics(), run);
        BundleIdentity output = OutputClaim.claim(store, wanted);
        BundleIdentity identity = known.orElseGet(() -> identityTopic.propose(wanted));
        checkSameLineage(identity, lineage);
        if (fresh && trimmedStarts != null) {
            startAt(history);
        }
        TopicSetup.ensureOutputs(admin, bundle.topics());
        return new Cleared(inputs, identity, output);
    }

    private Map<String, TopicDescription> ownTopics(String identityTopic) {
        Set<String> names = new HashSet<>(BlockTopology.stateTopics(run.applicationId()));
        names.add(BlockTopology.eventsTopic(run.applicationId()));
        names.add(identityTopic);
        return TopicSetup.existing(admin, names);
    }

    private void checkSameLineage(BundleIdentity identity, Lineage lineage) {
        lineage.differenceFrom(identity.lineage()).ifPresent(difference -> {
            throw new RefusedException(
                    "the state of " + application + " " + difference,
                    "Go back to what built it, or rebuild under a new --application-id into an empty --output");
        });
    }

    private void checkState(
            Map<String, TopicDescription> own,
            boolean known,
            List<Stretch> history,
            Map<TopicPartition, Long> committed) {
        TopicDescription events = own.get(BlockTopology.eventsTopic(run.applicationId()));
        if (events != null && events.partitions().size() != run.tasks()) {
            throw new RefusedException(
                    application + " has " + events.partitions().size() + " tasks for life, not " + run.tasks(),
                    "Give --tasks " + events.partitions().size() + ", or rebuild under a new --application-id");
        }
        boolean hasRead = history.stream()
                .anyMatch(stretch -> committed.getOrDefault(stretch.partition(), 0L)
                        > (known && events == null ? stretch.start() : 0));
        boolean hasState = events != null && own.keySet().containsAll(BlockTopology.stateTopics(run.applicationId()));
        if (hasRead && !(known && hasState)) {
            throw new RefusedException(
                    application + " has read records, but the topics that hold its state are gone", REBUILD);
        }
    }

    private static void checkNothingLost(List<Stretch> history, Map<TopicPartition, Long> committed) {
        for (Stretch stretch : history) {
            long next = committed.getOrDefault(stretch.partition(), 0L);
            if (next < stretch.start()) {
                throw Inputs.lostRecords(
                        stretch.partition() + " (offsets " + next + " to " + (stretch.start() - 1) + ")");
            }
        }
    }

    private void startAt(List<Stretch> history) {
        Map<TopicPartition, OffsetAndMetadata> starts = new HashMap<>();
        history.forEach(stretch -> starts.put(stretch.partition(), new OffsetAndMetadata(stretch.start())));
        Cluster.await(
                admin.alterConsumerGroupOffsets(run.applicationId(), starts).all(),
                "set the first offsets of " + application);
    }
}
