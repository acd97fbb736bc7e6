package byline.sinks.store.cloud;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/** A one-bucket object server on the loopback address, with faults to order. A subclass speaks one service's protocol. */
public abstract class FakeServer implements AutoCloseable {
    public static final String BUCKET = "bucket";

    public record Stored(byte[] bytes, long generation, Instant written) {}

    public record Request(String method, URI uri, Headers headers, byte[] body) {
        public String parameter(String name) {
            return Arrays.stream(String.valueOf(uri.getRawQuery()).split("&"))
                    .filter(pair -> pair.startsWith(name + "="))
                    .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                    .findFirst()
                    .orElse(null);
        }

        /** S3's reads are all downloads, and only S3's requests are signed here. */
        boolean downloads() {
            return method.equals("GET") && (headers.containsKey("Authorization") || "media".equals(parameter("alt")));
        }

        boolean writesManifest() {
            return writes("manifest.json");
        }

        public boolean writes(String name) {
            String start = new String(body, 0, Math.min(body.length, 1000), ISO_8859_1);
            return method.equals("PUT")
                    ? uri.getPath().endsWith(name)
                    : method.equals("POST") && start.matches("(?s).*\"name\":\"[^\"]*" + name + "\".*");
        }
    }

    public record Reply(int status, Map<String, String> headers, byte[] body) {
        public static Reply of(int status, String type, String body) {
            return new Reply(status, Map.of("Content-Type", type), body.getBytes(UTF_8));
        }
    }

    public sealed interface Fault {
        /** Answers with an error and does nothing. */
        record Status(int status, String code) implements Fault {}

        /** Does the work, and hangs up without an answer. */
        record LostReply() implements Fault {}

        /** Hangs up halfway through the answer's body. */
        record CutReply() implements Fault {}

        /** Changes the last byte of the content on its way in. */
        record Damage(String content) implements Fault {}

        /** Says nothing until the server closes. */
        record Silence() implements Fault {}
    }

    private record Rule(Predicate<Request> when, Fault fault) {}

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    public final NavigableMap<String, Stored> objects = new ConcurrentSkipListMap<>();
    public volatile boolean enforcesCreate = true;
    public volatile boolean enforcesReplace = true;

    private final List<Rule> rules = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final HttpServer server;
    private long generations = 1_000_000;

    @SuppressWarnings("this-escape") // No request comes before a test has asked for the port.
    protected FakeServer() {
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
    }

    protected abstract Reply answer(Request request) throws IOException;

    protected abstract Reply error(int status, String code);

    /** The variables that point a store at this server. */
    public abstract Map<String, String> environment();

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public synchronized void fail(int times, Predicate<Request> when, Fault fault) {
        for (int i = 0; i < times; i++) {
            rules.add(new Rule(when, fault));
        }
    }

    public synchronized int faultsLeft() {
        return rules.size();
    }

    public synchronized void mend() {
        rules.clear();
    }

    private synchronized Fault faultFor(Request request) {
        for (int i = 0; i < rules.size(); i++) {
            if (rules.get(i).when().test(request)) {
                return rules.remove(i).fault();
            }
        }
        return null;
    }

    /** Stores an object unless the generation, 0 for none or null for any, is not the current one. */
    protected synchronized Stored write(String key, Long generation, byte[] bytes) {
        long current = objects.containsKey(key) ? objects.get(key).generation() : 0;
        if (generation != null && generation != current && (generation == 0 ? enforcesCreate : enforcesReplace)) {
            return null;
        }
        objects.put(key, new Stored(bytes, ++generations, Instant.now()));
        return objects.get(key);
    }

    protected static String crc32c(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        byte[] eight = ByteBuffer.allocate(8).putLong(crc.getValue()).array();
        return Base64.getEncoder().encodeToString(Arrays.copyOfRange(eight, 4, 8));
    }

    /** An object's bytes, from the start of the request's range if it has one. */
    protected static Reply content(Request request, Stored object, Map<String, String> headers) {
        String range = request.headers().getFirst("Range");
        if (range == null) {
            return new Reply(200, headers, object.bytes());
        }
        int start = Integer.parseInt(range.replaceAll("bytes=(\\d+)-.*", "$1"));
        int size = object.bytes().length;
        Map<String, String> ranged = new HashMap<>(headers);
        ranged.put("Content-Range", "bytes " + start + "-" + (size - 1) + "/" + size);
        return new Reply(206, ranged, Arrays.copyOfRange(object.bytes(), start, size));
    }

    private void serve(HttpExchange exchange) throws IOException {
        Request request = new Request(
                exchange.getRequestMethod(),
                exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                exchange.getRequestBody().readAllBytes());
        Fault fault = faultFor(request);
        if (fault instanceof Fault.Silence) {
            awaitClose();
            throw new IOException("hang up");
        }
        if (fault instanceof Fault.Damage damage) {
            String body = new String(request.body(), ISO_8859_1);
            request.body()[body.indexOf(damage.content()) + damage.content().length() - 1] ^= 1;
        }
        Reply reply = fault instanceof Fault.Status refusal ? error(refusal.status(), refusal.code()) : answer(request);
        if (fault instanceof Fault.LostReply) {
            throw new IOException("hang up");
        }
        int length = reply.body().length;
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        exchange.sendResponseHeaders(reply.status(), length == 0 ? -1 : length);
        if (fault instanceof Fault.CutReply) {
            exchange.getResponseBody().write(reply.body(), 0, length / 2);
            exchange.getResponseBody().flush();
            throw new IOException("hang up");
        }
        for (int sent = 0; sent < length; sent += 1 << 16) {
            exchange.getResponseBody().write(reply.body(), sent, Math.min(1 << 16, length - sent));
        }
        exchange.close();
    }

    private void awaitClose() {
        try {
            closed.await();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        server.stop(0);
        threads.shutdown();
    }
}
