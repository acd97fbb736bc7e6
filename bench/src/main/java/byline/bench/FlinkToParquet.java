package byline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.kafka.clients.consumer.ConsumerConfig;

/** Copies the three topics to Parquet with Flink. Arguments: layout, brokers, topic prefix, schema folder, output. */
public final class FlinkToParquet {
    private static final Map<String, String> SCHEMA_FILES =
            Map.of("signatures", "SignatureEvent.avsc", "papers", "PaperEvent.avsc", "seed-changes", "SeedEvent.avsc");
    /** Longer than any job, so that only the last checkpoint closes files. */
    private static final long CHECKPOINT_MILLIS = 3_600_000;

    private enum Layout {
        TOPICS,
        BLOCKS,
        /** For more blocks than a process can have files open. */
        SORTED_BLOCKS
    }

    private FlinkToParquet() {}

    public static void main(String[] args) throws Exception {
        Layout layout = Layout.valueOf(args[0].toUpperCase(Locale.ROOT));
        StreamExecutionEnvironment flink = environment(layout);
        for (var topic : SCHEMA_FILES.entrySet()) {
            Schema schema = schema(Path.of(args[3], topic.getValue()));
            DataStream<GenericRecord> events = flink.fromSource(
                    source(args[1], args[2] + topic.getKey(), schema),
                    WatermarkStrategy.noWatermarks(),
                    topic.getKey());
            write(events, layout, schema, Path.of(args[4], topic.getKey()));
        }
        flink.execute("Kafka to Parquet");
        System.exit(0);
    }

    private static StreamExecutionEnvironment environment(Layout layout) {
        Configuration settings = new Configuration();
        settings.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
        settings.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
        settings.setString("jobmanager.bind-host", "127.0.0.1");
        settings.set(TaskManagerOptions.BIND_HOST, "127.0.0.1");
        settings.set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(512));
        var flink = StreamExecutionEnvironment.createLocalEnvironment(
                Runtime.getRuntime().availableProcessors(), settings);
        flink.getConfig().enableObjectReuse();
        if (layout == Layout.SORTED_BLOCKS) {
            flink.setRuntimeMode(RuntimeExecutionMode.BATCH);
        } else {
            flink.enableCheckpointing(CHECKPOINT_MILLIS);
        }
        return flink;
    }

    private static Schema schema(Path file) throws IOException {
        return new Schema.Parser().parse(Files.readString(file));
    }

    private static KafkaSource<GenericRecord> source(String brokers, String topic, Schema schema) {
        return KafkaSource.<GenericRecord>builder()
                .setBootstrapServers(brokers)
                .setTopics(topic)
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setBounded(OffsetsInitializer.latest())
                .setProperty(ConsumerConfig.RECEIVE_BUFFER_CONFIG, "-1")
                .setProperty(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "10")
                .setDeserializer(new KeyedEvents(schema))
                .build();
    }

    private static void write(DataStream<GenericRecord> events, Layout layout, Schema schema, Path folder) {
        var sink = FileSink.forBulkFormat(
                new org.apache.flink.core.fs.Path(folder.toUri()), TunedParquet.writers(KeyedEvents.withBlock(schema)));
        switch (layout) {
            case TOPICS ->
                events.sinkTo(
                        sink.withBucketAssigner(new BasePathBucketAssigner<>()).build());
            case BLOCKS ->
                events.sinkTo(sink.withBucketAssigner(new BlockFolders()).build());
            case SORTED_BLOCKS ->
                events.keyBy(KeyedEvents::block, Types.STRING)
                        .map(event -> event, events.getType())
                        .sinkTo(sink.withBucketAssigner(new BlockFolders())
                                .withRollingPolicy(new CloseWhenIdle())
                                .withBucketCheckInterval(CloseWhenIdle.IDLE_MILLIS)
                                .build());
        }
    }
}
