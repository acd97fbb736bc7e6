package byline.topology.streams;

import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorRecordContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;

/** Adds what Kafka's test driver lacks: records from any partition and offset, and stores that outlive it. */
final class WatchedBuilder extends StreamsBuilder {
    final Map<String, WatchedStore> stores = new TreeMap<>();
    /** Where the next input record comes from. */
    int partition;

    long offset;

    private final Map<String, Map<Bytes, byte[]>> restored;

    WatchedBuilder(Map<String, Map<Bytes, byte[]>> restored) {
        this.restored = restored;
    }

    @Override
    public synchronized <K, V> KStream<K, V> stream(Collection<String> topics, Consumed<K, V> consumed) {
        return super.stream(topics, consumed).process(Origin<K, V>::new);
    }

    @Override
    public synchronized StreamsBuilder addStateStore(StoreBuilder<?> builder) {
        return super.addStateStore(new Watching(builder));
    }

    private final class Origin<K, V> extends ContextualProcessor<K, V, K, V> {
        @Override
        public void process(Record<K, V> record) {
            InternalProcessorContext<K, V> context = (InternalProcessorContext<K, V>) context();
            String topic = context.recordMetadata().orElseThrow().topic();
            context.setRecordContext(
                    new ProcessorRecordContext(record.timestamp(), offset, partition, topic, record.headers()));
            context.forward(record);
        }
    }

    private final class Watching implements StoreBuilder<WatchedStore> {
        private final StoreBuilder<?> builder;

        Watching(StoreBuilder<?> builder) {
            this.builder = builder;
        }

        @Override
        @SuppressWarnings("unchecked") // All of the topology's stores hold bytes.
        public WatchedStore build() {
            WatchedStore store = new WatchedStore(
                    (KeyValueStore<Bytes, byte[]>) builder.build(), restored.getOrDefault(name(), Map.of()));
            stores.put(name(), store);
            return store;
        }

        @Override
        public String name() {
            return builder.name();
        }

        @Override
        public Map<String, String> logConfig() {
            return builder.logConfig();
        }

        @Override
        public boolean loggingEnabled() {
            return builder.loggingEnabled();
        }

        @Override
        public StoreBuilder<WatchedStore> withCachingEnabled() {
            throw new UnsupportedOperationException();
        }

        @Override
        public StoreBuilder<WatchedStore> withCachingDisabled() {
            throw new UnsupportedOperationException();
        }

        @Override
        public StoreBuilder<WatchedStore> withLoggingEnabled(Map<String, String> config) {
            throw new UnsupportedOperationException();
        }

        @Override
        public StoreBuilder<WatchedStore> withLoggingDisabled() {
            throw new UnsupportedOperationException();
        }
    }
}
