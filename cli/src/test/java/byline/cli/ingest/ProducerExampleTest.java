package byline.cli.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.dev.SharedDev;
import byline.serdes.EventType;
import byline.serdes.event.Event;
import byline.serdes.event.EventDeserializer;
import byline.serdes.event.EventSerializer;
import byline.serdes.event.JsonLines;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.SignatureEvent;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Runs the Java example of docs/events.md. */
class ProducerExampleTest {
    private static void example(String brokers, String registry, String prefix) throws Exception {
        Map<String, Object> properties = Map.of(
                "bootstrap.servers",
                brokers,
                "schema.registry.url",
                registry,
                "key.serializer",
                StringSerializer.class,
                "value.serializer",
                EventSerializer.class);
        Event signature =
                SignatureEvent.builder("s1", "p1", 0).name("Ada", null, "Quill").build();
        Event paper =
                PaperEvent.metadata("p1").title("On ink").authors("Ada Quill").build();
        try (Producer<String, Event> producer = new KafkaProducer<>(properties)) {
            producer.send(new ProducerRecord<>(prefix + "signatures", "a quill", signature))
                    .get();
            producer.send(new ProducerRecord<>(prefix + "papers", "a quill", paper))
                    .get();
        }
    }

    @Test
    void theDocsShowThisCode() throws IOException {
        String page = Files.readString(Path.of("../docs/events.md"));
        String shown = page.substring(page.indexOf("```java") + "```java".length(), page.lastIndexOf("```"));
        String source = Files.readString(Path.of("src/test/java/byline/cli/ingest/ProducerExampleTest.java"));

        assertThat(source).containsIgnoringWhitespaces(shown.replace("\"byline.", "prefix + \""));
    }

    @Test
    void aProducerWithOnlyTheSerializerSendsEventsThatReadBack() throws Exception {
        SharedDev dev = SharedDev.withNewPrefix();
        Topics topics = dev.topics();
        try (Admin admin = dev.cluster().admin()) {
            TopicSetup.ensureInputs(admin, topics);
        }

        example(
                SharedDev.servers().broker().bootstrapServers(),
                SharedDev.servers().registry().url(),
                dev.prefix());

        try (KafkaConsumer<String, Event> papers = new KafkaConsumer<>(
                dev.cluster().consumerProperties(),
                new StringDeserializer(),
                new EventDeserializer(dev.cluster().registry(), EventType.PAPER))) {
            papers.assign(IntStream.range(0, 12)
                    .mapToObj(partition -> new TopicPartition(topics.papers(), partition))
                    .toList());
            papers.seekToBeginning(List.of());
            ConsumerRecord<String, Event> read =
                    papers.poll(Duration.ofSeconds(60)).iterator().next();

            assertThat(JsonLines.format(read.key(), read.value()))
                    .isEqualTo(
                            "{'block':'a quill','type':'paper','paper_id':'p1','title':'On ink','authors':[{'position':0,'author_name':'Ada Quill'}]}"
                                    .replace('\'', '"'));
        }
    }
}
