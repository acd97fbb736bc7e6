package byline.topology.streams;

import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import byline.topology.state.EntityKey;
import byline.topology.state.SeenKeys;
import byline.topology.streams.RoutedKey.Route;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * The whole system on one screen.
 *
 * <pre>
 * inputs -&gt; check -&gt; (events, by block) -&gt; blocks -&gt; (listings, 1 partition) -&gt; root
 *             '-&gt; dead-letters               '-&gt; published
 * </pre>
 */
public final class BlockTopology {
    static final String ENTITIES = "byline-entities";
    static final String BLOCKS = "byline-blocks";
    static final String UNLISTED = "byline-unlisted";

    private static final String EVENTS = "byline-events";
    private static final String LISTINGS = "byline-listings";
    private static final Serde<byte[]> BYTES = Serdes.ByteArray();

    private BlockTopology() {}

    @SuppressWarnings("removal") // StreamPartitioner's one abstract method is deprecated, and must still be implemented
    public static void addTo(StreamsBuilder builder, Wiring wiring) {
        Topics topics = wiring.settings().topics();
        SeenKeys seen = new SeenKeys();
        builder.addStateStore(store(ENTITIES))
                .addStateStore(store(BLOCKS).withCachingEnabled())
                .addStateStore(store(UNLISTED));

        KStream<RoutedKey, byte[]> checked = builder.stream(topics.inputs(), fromTheStart())
                .process(() -> new CheckProcessor(wiring), Named.as("byline-check"));
        route(checked, Route.DEAD_LETTERS).to(topics.deadLetters(), produced("byline-dead-letters"));

        KStream<RoutedKey, byte[]> refreshed = route(checked, Route.EVENTS)
                .repartition(repartitioned(EVENTS, wiring.tasks()).withStreamPartitioner(BlockTopology::ownerOf))
                .process(() -> new BlockProcessor(wiring, seen), Named.as("byline-apply"), ENTITIES, BLOCKS);
        route(refreshed, Route.PUBLISHED).to(topics.published(), produced("byline-published"));

        route(refreshed, Route.LISTINGS)
                .repartition(repartitioned(LISTINGS, 1))
                .process(() -> new RootProcessor(wiring), Named.as("byline-root"), UNLISTED);
    }

    /** The repartition topic that carries checked events to the task that owns their block. */
    public static String eventsTopic(String applicationId) {
        return applicationId + "-" + EVENTS + "-repartition";
    }

    public static String listingsTopic(String applicationId) {
        return applicationId + "-" + LISTINGS + "-repartition";
    }

    /** The changelog topics that hold the blocks' state. */
    public static Set<String> stateTopics(String applicationId) {
        return Set.of(changelog(applicationId, ENTITIES), changelog(applicationId, BLOCKS));
    }

    /** The topics that Kafka Streams makes for this topology. */
    public static List<NewTopic> internalTopics(String applicationId, int tasks) {
        return List.of(
                TopicSetup.keptForEver(eventsTopic(applicationId), tasks),
                TopicSetup.keptForEver(listingsTopic(applicationId), 1),
                TopicSetup.compacted(changelog(applicationId, ENTITIES), tasks),
                TopicSetup.compacted(changelog(applicationId, BLOCKS), tasks),
                TopicSetup.compacted(changelog(applicationId, UNLISTED), 1));
    }

    private static String changelog(String applicationId, String store) {
        return applicationId + "-" + store + "-changelog";
    }

    private static Optional<Set<Integer>> ownerOf(String topic, RoutedKey key, byte[] value, int tasks) {
        return Optional.of(Set.of(Utils.toPositive(Utils.murmur2(new EntityKey(key.present()).block())) % tasks));
    }

    /** Never skips what retention removed, and takes a missing timestamp for 0 instead of stopping. */
    private static Consumed<byte[], byte[]> fromTheStart() {
        return Consumed.with(BYTES, BYTES)
                .withName("byline-inputs")
                .withOffsetResetPolicy(AutoOffsetReset.none())
                .withTimestampExtractor((record, partitionTime) -> Math.max(0, record.timestamp()));
    }

    private static KStream<RoutedKey, byte[]> route(KStream<RoutedKey, byte[]> records, Route route) {
        return records.filter((key, value) -> key.route() == route, Named.as("byline-to-" + route));
    }

    private static Repartitioned<RoutedKey, byte[]> repartitioned(String name, int partitions) {
        return Repartitioned.with(RoutedKey.SERDE, BYTES).withName(name).withNumberOfPartitions(partitions);
    }

    private static Produced<RoutedKey, byte[]> produced(String name) {
        return Produced.with(RoutedKey.SERDE, BYTES).withName(name);
    }

    private static StoreBuilder<KeyValueStore<Bytes, byte[]>> store(String name) {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.Bytes(), BYTES);
    }
}
