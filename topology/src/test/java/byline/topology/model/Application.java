package byline.topology.model;

import byline.serdes.event.Event;
import byline.serdes.event.EventSerializer;
import byline.serdes.registry.MemorySchemaRegistry;
import byline.sinks.commit.BlockCommitter;
import byline.sinks.manifest.Embeddings;
import byline.sinks.manifest.Lineage;
import byline.sinks.table.Table;
import byline.topology.cluster.Topics;
import byline.topology.publish.BundleSettings;
import java.util.List;

/** The settings and the registry that the tests share. It accepts both models. */
public final class Application {
    public static final int DIMENSION = 3;
    public static final Topics TOPICS = Topics.named("test.", "test");
    public static final BundleSettings SETTINGS =
            BundleSettings.of(TOPICS).withEmbeddings(new Embeddings(List.of(Table.SPECTER2, Table.SPECTER), DIMENSION));
    public static final MemorySchemaRegistry REGISTRY = new MemorySchemaRegistry();

    private static final EventSerializer SERIALIZER = new EventSerializer(REGISTRY);

    private Application() {}

    public static BlockCommitter.Policy policy(boolean repair) {
        List<Lineage.Topic> topics = TOPICS.inputs().stream()
                .map(name -> new Lineage.Topic(name, "id-of-" + name))
                .toList();
        return SETTINGS.policy(new Lineage(topics, SETTINGS.embeddings()), repair);
    }

    public static byte[] encode(Event event) {
        return SERIALIZER.serialize(TOPICS.input(event.type()), event);
    }
}
