package byline.cli.ingest;

import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.options.EmbeddingOptions;
import byline.serdes.check.AcceptedVectors;
import byline.serdes.check.EventChecker;
import byline.serdes.event.EventSerializer;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedKind;
import byline.serdes.registry.SchemaRegistry;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;

/** Sends files to a cluster's input topics, which it makes if they are missing. */
public final class Ingest {
    private final Invocation invocation;
    private final Cluster cluster;
    private final Topics topics;
    private final AcceptedVectors vectors;
    private final List<PaperPart> models;

    public Ingest(Invocation invocation, Cluster cluster, Topics topics, EmbeddingOptions embeddings) {
        this.invocation = invocation;
        this.cluster = cluster;
        this.topics = topics;
        vectors = new AcceptedVectors(Set.copyOf(embeddings.models()), embeddings.dimension());
        models = embeddings.models().stream()
                .map(model -> PaperPart.valueOf(model.name()))
                .toList();
    }

    /**
     * Sends a file, a folder, a URI or {@code -} in any format, with seeds as assignments. Bad entries are named on
     * standard error and counted in the summary: a caller exits with 1 if there are any.
     */
    public IngestSummary send(String location) throws IOException {
        return send(location, SeedKind.ASSIGNMENT);
    }

    IngestSummary send(String location, SeedKind seedsAs) throws IOException {
        return send(new Sources(invocation, new ImportOptions(models, seedsAs)).open(location));
    }

    IngestSummary send(Source source) throws IOException {
        long start = System.nanoTime();
        try (Admin admin = cluster.admin()) {
            TopicSetup.ensureInputs(admin, topics);
        }
        SchemaRegistry registry = cluster.registry();
        EventSerializer serializer = new EventSerializer(registry);
        serializer.configure(cluster.producerProperties(), false);
        try (Delivery delivery = new Delivery(cluster)) {
            Outbox outbox = new Outbox(
                    topics, serializer, () -> new EventChecker(registry, vectors), delivery::send, invocation.err());
            Progress progress = invocation.progress(outbox::progress);
            try (progress) {
                source.sendTo(outbox);
                delivery.finish();
            }
            return outbox.summary(Duration.ofNanos(System.nanoTime() - start));
        }
    }
}
