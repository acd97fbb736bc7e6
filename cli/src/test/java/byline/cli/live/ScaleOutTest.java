package byline.cli.live;

import static byline.cli.live.Application.await;
import static byline.cli.live.Application.succeeded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.table.Sha256;
import byline.topology.publish.Activity.Count;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.streams.LagInfo;

class ScaleOutTest extends OnABroker {
    private static final int TASKS = 4;
    private static final List<String> BLOCKS =
            IntStream.range(0, 12).mapToObj(n -> "block" + n).toList();

    @Scenario
    void blocksKeepRefreshingAsInstancesJoinAndLeaveAndAStandbyHoldsTheState() throws Exception {
        Map<String, String> standby = Map.of("num.standby.replicas", "1");
        Instance second;
        try (Instance first = instance("first", standby)) {
            refreshEveryBlock(1);
            second = instance("second", standby);
            awaitShared(first, second);
            refreshEveryBlock(2);
            await().until(() -> second.count(Count.COMMITS) > 0);
            await().ignoreExceptions()
                    .untilAsserted(() -> assertThat(second.streams
                                    .allLocalStorePartitionLags()
                                    .get("byline-entities")
                                    .values())
                            .hasSize(TASKS)
                            .extracting(LagInfo::currentOffsetPosition)
                            .allMatch(position -> position > 0));
        }
        try (second) {
            refreshEveryBlock(3);
            assertThat(second.pipeline.health().tasks()).isEqualTo(TASKS);
            app.assertEqualsReplay();
        }
    }

    @Scenario
    void aSecondInstanceInTheSameStateFolderIsToldToTakeAnother() {
        try (Instance first = instance("state", Map.of())) {
            await().until(() -> first.pipeline.health().tasks() == TASKS);
            Application.assertStops(app.runOnce("--tasks", TASKS), "another instance is using this --state-dir");
        }
    }

    @Scenario
    void aRevokedTaskAbandonsItsUploads() throws Exception {
        try (Instance first = instance("first", Map.of())) {
            first.store.hold();
            BLOCKS.forEach(block -> app.send(block, 1));
            await().until(() -> first.store.held.get() == BLOCKS.size());
            try (Instance second = instance("second", Map.of())) {
                awaitShared(first, second);
                await().until(() -> second.count(Count.COMMITS) > 0);
                first.store.release();
                await().until(() -> first.store.abandoned.get() > 0);
                app.assertEqualsReplay();
            }
        }
        for (String block : BLOCKS) {
            var manifest = app.output.manifest(block);
            assertThat(app.output.stored(block).stream().map(Path::getParent).distinct())
                    .as("the attempts of %s that left files", block)
                    .hasSize((int) manifest.generation());
        }
    }

    @Scenario
    void aCommitThatKafkaNeverHeardOfIsAnnouncedAndNotRepeated() throws Exception {
        // As after a crash between the two, the store holds a generation of which the state knows nothing.
        app.send(BLOCK, 2);
        succeeded(app.replay());
        String manifest = Files.readString(app.output.manifestFile(BLOCK));

        assertThat(succeeded(app.runOnce()).out()).containsPattern("written +0 generations");
        assertThat(app.output.manifestFile(BLOCK)).hasContent(manifest);
        var events = await().until(() -> app.read(app.topics.published()), read -> !read.isEmpty());
        assertThat(new String(events.get(0).value(), UTF_8)).contains(Sha256.of(manifest.getBytes(UTF_8)));
    }

    @Scenario
    void afterAKillTheStateFolderSparesAFullRestore() throws Exception {
        int signatures = 500;
        app.send(BLOCK, signatures);
        succeeded(app.runOnce());
        // With an instance id, the next process takes this one's place without waiting for its session to run out.
        Path config = Files.writeString(folder.resolve("config"), "group.instance.id=only\nnum.stream.threads=1");
        Process killed =
                app.process("run", "--window=100ms", "--config", config).start();
        try {
            app.send(BLOCK, 1);
            app.output.awaitSignatures(BLOCK, signatures + 1);
        } finally {
            killed.destroyForcibly().waitFor();
        }

        app.send(BLOCK, 1);
        try (Instance next = new Instance(app, Map.of("group.instance.id", "only"))) {
            app.output.awaitSignatures(BLOCK, signatures + 2);
            assertThat(restoredRecords(next)).isLessThan(signatures);
        }
        app.assertEqualsReplay();
    }

    private Instance instance(String stateDir, Map<String, String> properties) {
        return new Instance(app, stateDir, TASKS, Duration.ofHours(1), properties);
    }

    private void refreshEveryBlock(int signatures) {
        BLOCKS.forEach(block -> app.send(block, 1));
        BLOCKS.forEach(block -> app.output.awaitSignatures(block, signatures));
    }

    private static void awaitShared(Instance first, Instance second) {
        await().until(() -> second.pipeline.health().tasks() > 0
                && first.pipeline.health().tasks() + second.pipeline.health().tasks() == TASKS);
    }

    private static double restoredRecords(Instance instance) {
        return instance.streams.metrics().entrySet().stream()
                .filter(metric -> metric.getKey().name().equals("records-consumed-total"))
                .filter(metric ->
                        metric.getKey().tags().getOrDefault("client-id", "").endsWith("restore-consumer"))
                .mapToDouble(metric -> (double) metric.getValue().metricValue())
                .max()
                .orElseThrow();
    }
}
