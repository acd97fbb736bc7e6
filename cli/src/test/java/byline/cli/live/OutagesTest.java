package byline.cli.live;

import static byline.cli.live.Application.assertStops;
import static byline.cli.live.Application.await;
import static byline.cli.live.Application.succeeded;
import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.dev.DevBroker;
import byline.cli.dev.DevRegistry;
import byline.cli.dev.SharedDev;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.topology.publish.Activity.Count;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;

/** While something is away an instance says so, and afterwards it catches up by itself with nothing lost. */
class OutagesTest extends OnABroker {
    private volatile boolean registryAway;

    @Scenario
    void changesGatherWhileTheStoreIsAwayAndComeOutAsOneGeneration() throws Exception {
        app.send(BLOCK, 1);
        try (Instance instance = new Instance(app)) {
            app.output.awaitSignatures(BLOCK, 1);
            long generation = app.output.manifest(BLOCK).generation();
            instance.store.away = true;
            for (int round = 0; round < 3; round++) {
                long failures = instance.count(Count.FAILURES);
                app.send(BLOCK, 1);
                await().until(() -> instance.count(Count.FAILURES) > failures);
            }
            await().until(() -> instance.count(Count.EVENTS) >= 8);
            assertThat(instance.troubles()).contains("publishing is held up", UnsteadyStore.AWAY);

            instance.store.away = false;
            app.output.awaitSignatures(BLOCK, 4);
            assertThat(app.output.manifest(BLOCK).generation()).isEqualTo(generation + 1);
            await().until(() -> instance.troubles().isEmpty());
            app.assertEqualsReplay();
        }
    }

    @Scenario
    void aRegistryThatIsAwayMakesNoDeadLetter() throws Exception {
        HttpServer front = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        front.createContext("/", this::passToRegistry);
        front.start();
        String url = "http://127.0.0.1:" + front.getAddress().getPort();
        try (Instance instance = new Instance(app, Map.of("schema.registry.url", url))) {
            registryAway = true;
            app.send(BLOCK, 3);
            await().untilAsserted(() -> assertThat(instance.troubles()).contains("registry", "503"));

            registryAway = false;
            app.output.awaitSignatures(BLOCK, 3);
            await().until(() -> instance.troubles().isEmpty());
        } finally {
            front.stop(0);
        }
        assertThat(app.read(app.topics.deadLetters())).isEmpty();
    }

    @Scenario
    void aWrongRegistryStopsBothDriversAndMakesNoDeadLetter() throws Exception {
        app.send(BLOCK, 3);
        try (DevRegistry wrong = DevRegistry.start(folder.resolve("wrong"), 0)) {
            String[] words = {"has no subject", "name the registry that the topic's producers use"};
            assertStops(app.runOnce("--schema-registry", wrong.url()), words);
            assertStops(app.replay("--schema-registry", wrong.url()), words);
        }
        succeeded(app.runOnce());
        assertThat(app.output.signatures(BLOCK)).isEqualTo(3);
        assertThat(app.read(app.topics.deadLetters())).isEmpty();
    }

    @Scenario
    void anInstanceOutlastsItsBroker() throws Exception {
        DevBroker broker = DevBroker.start(folder.resolve("broker"), 0, Map.of());
        String address = broker.bootstrapServers();
        try (Application own = new Application(folder, address);
                Instance instance = new Instance(own)) {
            own.send(BLOCK, 2);
            own.output.awaitSignatures(BLOCK, 2);
            broker.close();
            await().untilAsserted(() -> assertThat(instance.troubles()).contains("no broker answered"));

            broker = DevBroker.start(
                    folder.resolve("broker"), URI.create("//" + address).getPort(), Map.of());
            own.send(BLOCK, 2);
            own.output.awaitSignatures(BLOCK, 4);
            await().until(() -> instance.troubles().isEmpty());
            own.assertEqualsReplay();
        } finally {
            broker.close();
        }
    }

    @Scenario
    void aBacklogOfTwiceTheHeapIsPublishedInFull() throws Exception {
        int blocks = 128;
        int papers = 128;
        float[] vector = new float[4096];
        try (var producer = app.producer(Map.of("compression.type", "lz4"))) {
            for (int block = 0; block < blocks; block++) {
                var records = new ArrayList<>(app.mentions("block" + block, papers));
                for (int n = block * papers; n < (block + 1) * papers; n++) {
                    records.add(app.record("block" + block, PaperEvent.vector("p" + n, PaperPart.SPECTER2, vector)));
                }
                Application.send(producer, records);
            }
        }
        Path config = Files.writeString(folder.resolve("config"), "compression.type=lz4");
        ProcessBuilder run = app.process("run", "--once", "--embedding-dimension", vector.length, "--config", config);
        run.command().add(1, "-Xmx" + blocks * papers * vector.length * Float.BYTES / 2);

        succeeded(app.finish(run));
        for (int block = 0; block < blocks; block++) {
            assertThat(app.output.signatures("block" + block)).isEqualTo(papers);
            assertThat(app.output.manifest("block" + block).papersWithoutVector())
                    .isZero();
        }
    }

    private void passToRegistry(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (registryAway) {
                exchange.sendResponseHeaders(503, -1);
                return;
            }
            URI target = URI.create(SharedDev.servers().registry().url() + exchange.getRequestURI());
            var request = (HttpURLConnection) target.toURL().openConnection();
            if (exchange.getRequestMethod().equals("POST")) {
                request.setDoOutput(true);
                exchange.getRequestBody().transferTo(request.getOutputStream());
            }
            exchange.sendResponseHeaders(request.getResponseCode(), 0);
            try (var answer = request.getResponseCode() < 400 ? request.getInputStream() : request.getErrorStream()) {
                answer.transferTo(exchange.getResponseBody());
            }
        }
    }
}
