package byline.cli.live;

import static byline.cli.live.Application.assertStops;
import static byline.cli.live.Application.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import byline.topology.streams.BlockTopology;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;

/** A partial history never replaces a whole one, and each refusal gives the way out. */
class RefusalsTest extends OnABroker {
    @Scenario
    void aCompactedTopicStopsARunningInstanceAndBothDriversUntilItsPolicyIsSetBack() throws Exception {
        String[] words = {app.topics.papers() + " is compacted", "Set its cleanup.policy to delete"};
        app.send(BLOCK, 2);
        try (Instance instance = new Instance(app)) {
            setPolicy("compact,delete");
            assertThat(instance.awaitFailure()).contains(words);
        }
        assertStops(app.runOnce(), words);
        assertStops(app.replay(), words);

        setPolicy("delete");
        succeeded(app.replay());
        assertThat(app.output.signatures(BLOCK)).isEqualTo(2);
    }

    @Scenario
    void retentionMayTakeWhatWasReadButNotWhatWasNot() throws Exception {
        app.send(BLOCK, 3);
        succeeded(app.runOnce());
        removeSignaturesBefore(3);
        app.send(BLOCK, 1);
        succeeded(app.runOnce());
        assertThat(app.output.signatures(BLOCK)).isEqualTo(4);

        app.send(BLOCK, 2);
        removeSignaturesBefore(5);
        String rebuild = "--application-id=" + app.id + "-new";
        assertStops(app.runOnce(), "has not read are gone", "offsets 4 to 4", "--accept-trimmed-topics");
        assertStops(app.runOnce(rebuild), "the start of the history is gone", "--accept-trimmed-topics");
        assertStops(app.replay(), "the start of the history is gone", "--accept-trimmed-topics");
        assertStops(app.runOnce(rebuild, "--accept-trimmed-topics"), "more history", "an empty --output");
        assertStops(app.replay("--accept-trimmed-topics"), "more history", "an empty --output");
        assertThat(app.output.signatures(BLOCK)).isEqualTo(4);

        Output rest = new Output(folder.resolve("rest"));
        succeeded(app.runOnce(rebuild, "--accept-trimmed-topics", "--output", rest.root()));
        assertThat(rest.signatures(BLOCK)).isOne();
    }

    @Scenario
    void recordsThatGoBeforeARunningInstanceReadsThemStopIt() throws Exception {
        app.send(BLOCK, 1);
        try (Instance instance = new Instance(app);
                var blocker = app.producer(Map.of("transactional.id", app.id + "-blocker"))) {
            app.output.awaitSignatures(BLOCK, 1);
            // Nothing behind an open transaction can be read.
            blocker.initTransactions();
            blocker.beginTransaction();
            Application.send(blocker, app.mentions(BLOCK, 1));
            app.send(BLOCK, 2);
            removeSignaturesBefore(3);
            blocker.abortTransaction();
            assertThat(instance.awaitFailure())
                    .contains("has not read are gone", app.topics.signatures(), "--accept-trimmed-topics");
        }
        assertThat(app.output.signatures(BLOCK)).isOne();
    }

    @Scenario
    void aTopicThatIsMadeAgainStopsARunningInstanceAndBothDrivers() throws Exception {
        app.send(BLOCK, 3);
        try (Instance instance = new Instance(app)) {
            app.output.awaitSignatures(BLOCK, 3);
            app.delete(app.topics.signatures());
            app.create(app.topics.signatures());
            app.send(BLOCK, 5);
            assertThat(instance.awaitFailure())
                    .contains(app.topics.signatures() + " was deleted", "new --application-id");
        }
        assertStops(app.runOnce(), "recreated", "new --application-id");
        assertStops(app.runOnce("--application-id", app.id + "-new"), "recreated", "an empty --output");
        assertStops(app.replay(), "recreated", "an empty --output");
        assertThat(app.output.signatures(BLOCK)).isEqualTo(3);
    }

    @Scenario
    void stateAndOutputRefuseOtherOptionsOtherTopicsAndALostChangelog() throws Exception {
        app.send(BLOCK, 2);
        succeeded(app.runOnce());
        var built = app.output.manifest(BLOCK);
        String elsewhere = "--output=" + folder.resolve("elsewhere");

        assertStops(app.runOnce("--embeddings=specter", elsewhere), "the state", "specter2", "Go back to what built");
        assertStops(app.runOnce("--embedding-dimension=4", elsewhere), "the state", "768", "Go back to what built");
        assertStops(app.runOnce("--tasks=2"), "Give --tasks 1");
        assertStops(app.replay("--embeddings=none"), "the output", "specter2", "an empty --output");
        assertStops(app.replay("--until=2020-01-01T00:00:00Z"), "whole history", "an output of its own");
        try (Application other = new Application(folder)) {
            other.send(BLOCK, 1);
            assertStops(other.runOnce(), "was built from the topics", app.topics.papers(), "an empty --output");
            assertStops(other.replay(), "was built from the topics", app.topics.papers(), "an empty --output");
        }
        app.delete(BlockTopology.stateTopics(app.id).stream().sorted().toList().get(1));
        assertStops(app.runOnce(), "the topics that hold its state are gone", "new --application-id");
        assertThat(app.output.manifest(BLOCK)).isEqualTo(built);

        app.send(BLOCK, 1);
        succeeded(app.runOnce("--application-id", app.id + "-new"));
        assertThat(app.output.signatures(BLOCK)).isEqualTo(3);
    }

    private void setPolicy(String policy) throws Exception {
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, app.topics.papers());
        var change = new AlterConfigOp(new ConfigEntry("cleanup.policy", policy), AlterConfigOp.OpType.SET);
        app.admin.incrementalAlterConfigs(Map.of(topic, List.of(change))).all().get();
        Application.await()
                .until(() -> app.admin
                        .describeConfigs(List.of(topic))
                        .all()
                        .get()
                        .get(topic)
                        .get("cleanup.policy")
                        .value()
                        .equals(policy));
    }

    private void removeSignaturesBefore(long offset) throws Exception {
        var partition = new TopicPartition(app.topics.signatures(), 0);
        app.admin
                .deleteRecords(Map.of(partition, RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }
}
