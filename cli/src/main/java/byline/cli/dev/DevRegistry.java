package byline.cli.dev;

import static byline.cli.dev.JsonFile.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.BindException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The part of Confluent's Schema Registry API that serializers use, on loopback, kept in one file. */
public final class DevRegistry implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 4 << 20;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Subjects subjects;

    private DevRegistry(HttpServer server, Subjects subjects) {
        this.server = server;
        this.subjects = subjects;
    }

    /** Port 0 picks a free port. */
    public static DevRegistry start(Path folder, int port) throws IOException {
        var subjects = new Subjects(new JsonFile(Files.createDirectories(folder).resolve("registry.json")));
        // Otherwise each answer waits 40 ms for an acknowledgement between its headers and its body.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server;
        try {
            server = HttpServer.create(Loopback.socket(port), 0);
        } catch (BindException e) {
            throw Loopback.busy(port, "the registry", "--registry-port", e);
        }
        var registry = new DevRegistry(server, subjects);
        server.createContext("/", registry::serve);
        server.setExecutor(registry.threads);
        server.start();
        return registry;
    }

    public String url() {
        return "http://" + Loopback.address(server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            int status = 200;
            Object answer;
            try {
                answer = answer(
                        exchange.getRequestMethod(), exchange.getRequestURI().getRawPath(), body(exchange));
            } catch (RegistryError e) {
                status = e.status();
                answer = Map.of("error_code", e.code(), "message", String.valueOf(e.getMessage()));
            }
            byte[] bytes = JSON.writeValueAsBytes(answer);
            exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private synchronized Object answer(String method, String path, JsonNode request) {
        // The second and fourth segments of a /subjects path are names, as is the third of a /schemas path.
        String route = path.replaceFirst("^/subjects/[^/]+", "/subjects/*")
                .replaceFirst("^(/subjects/\\*/versions|/schemas/ids|/schemas/guids)/[^/]+$", "$1/*");
        return switch (method + " " + route) {
            case "GET /" -> Map.of();
            case "GET /schemas/ids/*" -> subjects.schema("id", segment(path, 3));
            case "GET /schemas/guids/*" -> subjects.schema("guid", segment(path, 3));
            case "GET /subjects" -> subjects.names();
            case "GET /subjects/*/versions" -> subjects.versionNumbers(segment(path, 2));
            case "GET /subjects/*/versions/*" -> subjects.version(segment(path, 2), segment(path, 4));
            case "POST /subjects/*" -> subjects.lookUp(segment(path, 2), request);
            case "POST /subjects/*/versions" -> register(segment(path, 2), request);
            default -> throw new RegistryError(RegistryError.NO_PATH, "HTTP 404 Not Found");
        };
    }

    private JsonNode register(String subject, JsonNode request) {
        try {
            return subjects.register(subject, request);
        } catch (IOException e) {
            throw new RegistryError(RegistryError.STORE_FAILED, "Cannot store the schema: " + e);
        }
    }

    private static String segment(String path, int position) {
        return URLDecoder.decode(path.split("/", -1)[position].replace("+", "%2B"), UTF_8);
    }

    private static JsonNode body(HttpExchange exchange) throws IOException {
        byte[] bytes = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
        if (bytes.length > MAX_REQUEST_BYTES) {
            throw new RegistryError(RegistryError.TOO_LARGE, "A request may have " + MAX_REQUEST_BYTES + " bytes.");
        }
        try {
            return JSON.readTree(bytes);
        } catch (JsonProcessingException e) {
            throw new RegistryError(RegistryError.BAD_REQUEST, "The request is not JSON: " + e.getOriginalMessage());
        }
    }
}
