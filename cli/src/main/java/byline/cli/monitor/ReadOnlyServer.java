package byline.cli.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers GET and HEAD by path, and tells browsers to load nothing from elsewhere. */
final class ReadOnlyServer implements AutoCloseable {
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final HttpServer server;
    private final InetAddress address;
    private final Pattern localHosts;
    private final Function<String, Reply> routes;
    /** A thread for each request, so that a client that stalls cannot make a probe fail. */
    private final ExecutorService threads = Executors.newCachedThreadPool();

    ReadOnlyServer(InetSocketAddress socket, Function<String, Reply> routes) {
        this.address = socket.getAddress();
        this.routes = routes;
        this.localHosts = Pattern.compile(
                "(localhost|[0-9.]+|\\[[0-9a-f:.]+]|" + Pattern.quote(socket.getHostString()) + ")(:[0-9]+)?",
                Pattern.CASE_INSENSITIVE);
        try {
            server = HttpServer.create(socket, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot listen on " + authority(address, socket.getPort()) + " (" + e.getMessage()
                            + "); check --http-host, or give another --http-port",
                    e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return "http://" + authority(address, server.getAddress().getPort()) + "/";
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdown();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = reply(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.contentType());
            headers.set("Content-Security-Policy", CONTENT_POLICY);
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cache-Control", "no-store");
            headers.set("Allow", "GET, HEAD");
            if (exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(reply.status(), -1);
            } else {
                byte[] body = reply.body().getBytes(UTF_8);
                exchange.sendResponseHeaders(reply.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Reply reply(HttpExchange exchange) {
        if (!accepts(exchange.getRequestHeaders().getFirst("Host"))) {
            return Reply.text(403, "this port is on loopback: address it as localhost or by number");
        }
        return switch (exchange.getRequestMethod()) {
            case "GET", "HEAD" -> routes.apply(exchange.getRequestURI().getPath());
            default -> Reply.text(405, "this port is read-only");
        };
    }

    /** A web site could otherwise point a name of its own at loopback, and read the page through a visitor's browser. */
    private boolean accepts(@Nullable String host) {
        return !address.isLoopbackAddress()
                || host == null
                || localHosts.matcher(host).matches();
    }

    private static String authority(InetAddress address, int port) {
        String host = address.getHostAddress();
        return (address instanceof Inet6Address ? "[" + host + "]" : host) + ":" + port;
    }
}
