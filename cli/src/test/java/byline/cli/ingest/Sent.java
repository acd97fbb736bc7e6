package byline.cli.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.cli.console.Invocation;
import byline.cli.console.StopSignal;
import byline.serdes.EventType;
import byline.serdes.check.AcceptedVectors;
import byline.serdes.check.EntityKind;
import byline.serdes.check.EventChecker;
import byline.serdes.event.Event;
import byline.serdes.event.EventDeserializer;
import byline.serdes.event.EventSerializer;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedKind;
import byline.serdes.registry.MemorySchemaRegistry;
import byline.serdes.registry.SchemaRegistry;
import byline.topology.cluster.Topics;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a source sends and says, without a broker. JSON here is written with single quotes. */
record Sent(List<Keyed> events, List<String> problems, IngestSummary summary) {
    static final ImportOptions USUAL = new ImportOptions(List.of(PaperPart.SPECTER2), SeedKind.ASSIGNMENT);
    private static final Topics TOPICS = Topics.named("t.", "t");

    record Keyed(String block, Event event) {}

    static Keyed in(String block, Event event) {
        return new Keyed(block, event);
    }

    static byte[] json(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(UTF_8);
    }

    static Sent fromInput(byte[] standardInput) throws IOException {
        return from(sources(standardInput, USUAL).open("-"), USUAL);
    }

    static Sent from(Path path) throws IOException {
        return from(path.toString(), USUAL);
    }

    static Sent from(String location, ImportOptions options) throws IOException {
        return from(sources(new byte[0], options).open(location), options);
    }

    /** Vectors have two dimensions. */
    static Sent from(Source source, ImportOptions options) throws IOException {
        SchemaRegistry registry = new MemorySchemaRegistry();
        AcceptedVectors vectors = new AcceptedVectors(
                options.models().stream()
                        .map(model -> EntityKind.valueOf(model.name()))
                        .collect(Collectors.toSet()),
                2);
        List<EventDeserializer> readers = Stream.of(EventType.values())
                .map(type -> new EventDeserializer(registry, type))
                .toList();
        List<Keyed> events = new ArrayList<>();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Outbox outbox = new Outbox(
                TOPICS,
                new EventSerializer(registry),
                () -> new EventChecker(registry, vectors),
                record -> events.add(in(
                        new String(record.key(), UTF_8),
                        readers.get(TOPICS.inputs().indexOf(record.topic()))
                                .deserialize(record.topic(), record.value()))),
                new PrintStream(err, true, UTF_8));
        source.sendTo(outbox);
        return new Sent(events, err.toString(UTF_8).lines().toList(), outbox.summary(Duration.ZERO));
    }

    List<Keyed> of(EventType type) {
        return events.stream().filter(sent -> sent.event().type() == type).toList();
    }

    private static Sources sources(byte[] standardInput, ImportOptions options) {
        PrintStream unused = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        return new Sources(
                new Invocation(Map.of(), new ByteArrayInputStream(standardInput), unused, unused, new StopSignal()),
                options);
    }
}
