package byline.cli.live;

import static byline.cli.live.Application.await;
import static byline.cli.live.Application.succeeded;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.EventType;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SignatureEvent;
import byline.serdes.registry.SchemaRegistry;
import byline.sinks.manifest.Coverage;
import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import byline.topology.streams.DeadLetter;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Whatever way producers write, both drivers give the same, right tables. */
class UpstreamsTest extends OnABroker {
    @Scenario
    void eachBadRecordIsOneDeadLetterThatNamesItsFieldAndTheStreamGoesOn() throws Exception {
        byte[] key = BLOCK.getBytes(UTF_8);
        String papers = app.topics.papers();
        var shortVector = app.record(BLOCK, PaperEvent.vector("p0", PaperPart.SPECTER2, new float[3]));
        app.send(BLOCK, 1);
        app.send(List.of(
                shortVector,
                app.record(BLOCK, PaperEvent.metadata(" ").authors("Ada Quill").build()),
                new ProducerRecord<>(papers, key, null),
                new ProducerRecord<>(papers, null, shortVector.value()),
                new ProducerRecord<>(papers, key, new byte[1_045_000])));
        app.send(BLOCK, 1);

        assertThat(succeeded(app.runOnce()).out()).containsPattern("dead letters +5");
        assertThat(app.output.signatures(BLOCK)).isEqualTo(2);
        app.assertEqualsReplay();
        var letters = await().until(() -> app.read(app.topics.deadLetters()), read -> read.size() >= 5);
        assertThat(letters)
                .extracting(letter -> header(letter, DeadLetter.OFFSET) + " " + header(letter, DeadLetter.REASON))
                .satisfiesExactly(
                        reason -> assertThat(reason).startsWith("1 ").contains("embedding", "3"),
                        reason -> assertThat(reason).startsWith("2 ").contains("paper_id", "blank"),
                        reason -> assertThat(reason).startsWith("3 ").contains("value", "null"),
                        reason -> assertThat(reason).startsWith("4 ").contains("key"),
                        reason -> assertThat(reason).startsWith("5 ").contains("value", "bytes"));
        assertThat(letters.get(0).value()).isEqualTo(shortVector.value());
        assertThat(header(letters.get(4), DeadLetter.CUT_SHORT)).isEqualTo("true");
    }

    @Scenario
    void aBlockThatTwoThreadsEncodeHasTheBytesOfAReplay() throws Exception {
        int signatures = 2_000;
        app.send(BLOCK, signatures);
        app.send(IntStream.range(0, signatures + 5)
                .mapToObj(n -> app.record(BLOCK, PaperEvent.vector("p" + n, PaperPart.SPECTER2, new float[768])))
                .toList());
        app.send(List.of(app.record(BLOCK, PaperEvent.delete("p7", PaperPart.METADATA))));

        succeeded(app.runOnce());

        assertThat(app.output.manifest(BLOCK).rows(Table.SPECTER2)).isEqualTo(signatures - 1);
        assertThat(app.output.manifest(BLOCK).withheld())
                .isEqualTo(Map.of(Withheld.SPECTER2_VECTORS, 6L, Withheld.SIGNATURES_WITHOUT_PAPER, 1L));
        app.assertEqualsReplay();
    }

    @Scenario
    void abortedTransactionsLeaveNoTraceAndASingleRunEndsBehindThem() throws Exception {
        try (var producer = app.producer(Map.of("transactional.id", app.id + "-upstream"))) {
            producer.initTransactions();
            for (boolean commits : List.of(false, true, false)) {
                producer.beginTransaction();
                Application.send(producer, app.mentions(commits ? BLOCK : "aborted", 2));
                if (commits) {
                    producer.commitTransaction();
                } else {
                    Application.send(producer, List.of(app.record(BLOCK, SignatureEvent.delete("s2"))));
                    producer.abortTransaction();
                }
            }
        }
        succeeded(app.runOnce());
        assertThat(app.output.signatures(BLOCK)).isEqualTo(2);
        assertThat(app.output.manifestFile("aborted")).doesNotExist();
        app.assertEqualsReplay();
    }

    @Scenario
    void aFieldOfANewerSchemaIsDroppedAndLoggedOnce() throws Exception {
        Schema ours = EventType.SIGNATURE.schema();
        List<Schema.Field> fields = new ArrayList<>();
        ours.getFields().forEach(field -> fields.add(new Schema.Field(field, field.schema())));
        fields.add(new Schema.Field("is_retired", Schema.create(Schema.Type.BOOLEAN), null, false));
        String newer = Schema.createRecord(ours.getName(), null, ours.getNamespace(), false, fields)
                .toString();
        int id = app.cluster(Map.of()).registry().register(SchemaRegistry.subjectOf(app.topics.signatures()), newer);
        for (int n = 0; n < 3; n++) {
            var mention = app.mentions(BLOCK, 1);
            var signature = mention.get(0);
            var value = ByteBuffer.allocate(signature.value().length + 1)
                    .put(signature.value())
                    .put((byte) 1)
                    .putInt(1, id);
            app.send(List.of(new ProducerRecord<>(signature.topic(), signature.key(), value.array()), mention.get(1)));
        }

        assertThat(succeeded(app.finish(app.process("run", "--once"))).err()).containsOnlyOnce("is_retired");
        assertThat(app.output.signatures(BLOCK)).isEqualTo(3);
    }

    @Scenario
    void everyCompressionCodecIsRead() throws Exception {
        for (String codec : List.of("none", "gzip", "snappy", "lz4", "zstd")) {
            try (var producer = app.producer(Map.of("compression.type", codec))) {
                Application.send(producer, app.mentions(BLOCK, 10));
            }
        }
        succeeded(app.runOnce());
        assertThat(app.output.signatures(BLOCK)).isEqualTo(50);
        app.assertEqualsReplay();
    }

    @Scenario
    void aBlockStaysWholeWhenTopicsGrowAndItsEventsLandInAnyPartition() throws Exception {
        app.send(BLOCK, 2);
        try (Instance instance =
                new Instance(app, "state", 3, Duration.ofHours(1), Map.of("metadata.max.age.ms", "500"))) {
            app.output.awaitSignatures(BLOCK, 2);
            Map<String, NewPartitions> grown = Map.of(
                    app.topics.signatures(), NewPartitions.increaseTo(3),
                    app.topics.papers(), NewPartitions.increaseTo(2));
            app.admin.createPartitions(grown).all().get();
            try (var producer = app.producer(Map.of())) {
                for (int n = 0; n < 6; n++) {
                    var mention = app.mentions(BLOCK, 1);
                    Application.send(producer, List.of(into(n % 3, mention.get(0)), into(n % 2, mention.get(1))));
                }
                app.output.awaitSignatures(BLOCK, 8);
                Application.send(producer, List.of(into(2, app.record(BLOCK, SignatureEvent.delete("s0")))));
            }
            app.output.awaitSignatures(BLOCK, 7);
            assertThat(app.output.manifest(BLOCK).coverage().spans())
                    .extracting(Coverage.Span::partition)
                    .containsExactly(0, 1, 2, 0, 1);
            app.assertEqualsReplay();
        }
    }

    private static ProducerRecord<byte[], byte[]> into(int partition, ProducerRecord<byte[], byte[]> record) {
        return new ProducerRecord<>(record.topic(), partition, record.key(), record.value());
    }

    private static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        return new String(record.headers().lastHeader(name).value(), UTF_8);
    }
}
