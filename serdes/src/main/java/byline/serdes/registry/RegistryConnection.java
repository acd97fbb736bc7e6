package byline.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.registry.RegistrySettings.Server;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends requests to whichever of a registry's servers answers, and tells passing failures from lasting ones. */
final class RegistryConnection {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final int MAX_REPLY_BYTES = 16 << 20;
    private static final long PAUSE_MILLIS = 200;

    private final RegistrySettings settings;
    private final Duration patience;
    private final AtomicInteger preferred = new AtomicInteger();

    RegistryConnection(RegistrySettings settings, Duration patience) {
        this.settings = settings;
        this.patience = patience;
    }

    /** GETs a path, or POSTs a body to it. Empty means that the registry itself said "not found". */
    Optional<Object> request(String path, @Nullable String body) {
        long deadline = System.nanoTime() + patience.toNanos();
        List<Server> servers = settings.servers();
        for (int attempt = 1; ; attempt++) {
            int chosen = preferred.get();
            try {
                return exchange(servers.get(chosen), path, body);
            } catch (RegistryException e) {
                if (!e.isPassing()) {
                    throw e;
                }
                preferred.compareAndSet(chosen, (chosen + 1) % servers.size());
                boolean triedAll = attempt % servers.size() == 0;
                if (triedAll && (System.nanoTime() - deadline >= 0 || !pause())) {
                    throw e;
                }
            }
        }
    }

    RegistryException unexpected(String path) {
        return notARegistry(settings.servers().get(preferred.get()), "an unexpected reply to " + path);
    }

    private static boolean pause() {
        try {
            Thread.sleep(PAUSE_MILLIS);
            return true;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private Optional<Object> exchange(Server server, String path, @Nullable String body) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(server.base() + path).toURL().openConnection();
            // A redirect could carry the credentials to another host.
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty("Accept", MEDIA_TYPE + ", application/json");
            settings.configure(connection, server);
            if (body != null) {
                connection.setRequestProperty("Content-Type", MEDIA_TYPE);
                connection.setDoOutput(true);
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(body.getBytes(UTF_8));
                }
            }
            int status = connection.getResponseCode();
            try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
                byte[] reply = in == null ? new byte[0] : in.readNBytes(MAX_REPLY_BYTES);
                if (in != null && reply.length < Math.min(connection.getContentLengthLong(), MAX_REPLY_BYTES)) {
                    throw new EOFException("the reply was cut short");
                }
                return interpret(server, path, status, new String(reply, UTF_8));
            }
        } catch (IOException e) {
            throw new RegistryException(
                    "cannot reach the schema registry at " + server + ": " + describe(e), isPassing(e));
        }
    }

    private static Optional<Object> interpret(Server server, String path, int status, String reply) {
        String registry = "the schema registry at " + server;
        if (status == 401 || status == 403) {
            boolean sent = server.headers().containsKey("Authorization");
            String what = sent ? " refuses the credentials" : " wants credentials";
            throw new RegistryException(
                    registry + what + " (HTTP " + status + " for " + path
                            + "): check basic.auth.user.info or bearer.auth.token",
                    false);
        }
        if (status >= 500 || status == 408 || status == 429) {
            throw new RegistryException(registry + " is unavailable (HTTP " + status + ")", true);
        }
        Object json;
        try {
            json = JsonTree.parse(reply);
        } catch (IOException notJson) {
            throw notARegistry(server, "HTTP " + status + " without JSON for " + path);
        }
        if (status / 100 == 2) {
            return Optional.of(json);
        }
        if (!(json instanceof Map<?, ?> error && error.get("error_code") instanceof Integer code)) {
            throw notARegistry(server, "HTTP " + status + " for " + path);
        }
        // A registry from before GUIDs does not know their path, and so knows no GUID.
        if (status == 404 && (code / 100 == 404 || path.startsWith("/schemas/guids/"))) {
            return Optional.empty();
        }
        if (status == 404) {
            throw notARegistry(server, "HTTP 404 for " + path);
        }
        String message = String.valueOf(error.get("message"));
        throw new RegistryException(
                registry + " refuses " + path + " (error " + code + "): "
                        + message.substring(0, Math.min(message.length(), 300)),
                false);
    }

    private static RegistryException notARegistry(Server server, String evidence) {
        return new RegistryException(
                server + " does not answer like a schema registry (" + evidence + "): check its URL", false);
    }

    /** A handshake that was refused will be refused again; one that was cut off may not be. */
    private static boolean isPassing(IOException e) {
        Throwable cause = e.getCause();
        return !(e instanceof SSLException)
                || cause instanceof EOFException
                || cause instanceof SocketException
                || cause instanceof InterruptedIOException;
    }

    private static String describe(IOException e) {
        if (e instanceof UnknownHostException) {
            return "unknown host";
        }
        String advice = isPassing(e) ? "" : " (check the URL's scheme and the schema.registry.ssl settings)";
        return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName()) + advice;
    }
}
