package byline.cli.live;

import static byline.cli.live.Application.await;

import byline.sinks.store.ObjectStores;
import byline.topology.publish.Activity.Count;
import byline.topology.publish.BundleSettings;
import byline.topology.run.Pipeline;
import byline.topology.run.RunSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;

/** A running instance in this process, with a short window and a store that the test can hold up. */
final class Instance implements AutoCloseable {
    final UnsteadyStore store;
    final Pipeline pipeline;
    final KafkaStreams streams;

    Instance(Application application) {
        this(application, Map.of());
    }

    Instance(Application application, Map<String, String> properties) {
        this(application, "state", 1, BundleSettings.DEFAULT_GRACE, properties);
    }

    Instance(Application application, String stateDir, int tasks, Duration grace, Map<String, String> properties) {
        BundleSettings usual = BundleSettings.of(application.topics);
        Map<String, String> brisk = new HashMap<>(Map.of("commit.interval.ms", "100", "num.stream.threads", "1"));
        brisk.putAll(properties);
        store = new UnsteadyStore(ObjectStores.open(application.output.root().toString()));
        pipeline = Pipeline.open(
                application.cluster(brisk),
                new BundleSettings(usual.topics(), usual.embeddings(), grace, true, null, false),
                new RunSettings(
                        application.id, application.folder.resolve(stateDir), tasks, Duration.ofMillis(100), false),
                store);
        streams = pipeline.start(new StreamsBuilder());
    }

    long count(Count count) {
        return pipeline.health().activity().get(count);
    }

    String troubles() {
        return String.join("\n", pipeline.health().heldUp().values());
    }

    /** The message with which it stops by itself. */
    String awaitFailure() {
        await().until(pipeline::hasFailed);
        try {
            pipeline.await();
            throw new AssertionError("it did not fail");
        } catch (RuntimeException failure) {
            return failure.getMessage();
        }
    }

    @Override
    public void close() {
        store.release();
        pipeline.close();
        store.close();
    }
}
