package byline.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Where a registry is and how to be let in, read from Confluent's property names. */
final class RegistrySettings {
    private static final String PREFIX = "schema.registry.";
    private static final Pattern JAAS_OPTION =
            Pattern.compile("\\b(username|password)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|([^\\s;]+))");

    /** One of the registry's addresses. The base has no user-info and no final slash, so it is safe to show. */
    record Server(String base, Map<String, String> headers) {
        @Override
        public String toString() {
            return base;
        }
    }

    private final Map<String, String> properties = new HashMap<>();
    private final List<Server> servers = new ArrayList<>();
    private final @Nullable SSLSocketFactory tls;
    private final int connectTimeout;
    private final int readTimeout;

    RegistrySettings(Map<String, ?> given) {
        given.forEach((name, value) -> {
            if (value != null) {
                properties.put(name, text(value));
            }
        });
        for (String url : properties.getOrDefault(PREFIX + "url", "").split(",", -1)) {
            if (!url.isBlank()) {
                servers.add(server(url.strip()));
            }
        }
        if (servers.isEmpty()) {
            throw wrong("schema.registry.url is not set");
        }
        tls = tls();
        connectTimeout = millis("http.connect.timeout.ms", 2_000);
        readTimeout = millis("http.read.timeout.ms", 5_000);
    }

    List<Server> servers() {
        return servers;
    }

    void configure(HttpURLConnection connection, Server server) {
        connection.setConnectTimeout(connectTimeout);
        connection.setReadTimeout(readTimeout);
        server.headers().forEach(connection::setRequestProperty);
        if (tls != null && connection instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(tls);
        }
    }

    private static String text(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        return value instanceof Password password ? password.value() : value.toString();
    }

    /** Confluent's clients take these names with and without the prefix. */
    private String get(String name) {
        return properties
                .getOrDefault(PREFIX + name, properties.getOrDefault(name, ""))
                .strip();
    }

    private int millis(String name, int otherwise) {
        String value = get(name);
        if (!value.isEmpty() && !value.matches("[0-9]{1,9}")) {
            throw wrong(name + " must be a number of milliseconds, not " + value);
        }
        return value.isEmpty() ? otherwise : Integer.parseInt(value);
    }

    private Server server(String url) {
        // The URL is not quoted in errors, because a malformed one may hold a password anywhere.
        String advice = "schema.registry.url must look like http://host:8081 or https://user:password@host/path,"
                + " with special characters percent-encoded";
        try {
            URI uri = new URI(url.contains("://") ? url : "http://" + url);
            String authority = uri.getRawAuthority();
            String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
            if (authority == null
                    || !(scheme.equals("http") || scheme.equals("https"))
                    || uri.getRawQuery() != null
                    || uri.getRawFragment() != null
                    || uri.getRawPath().contains("@")
                    || uri.getPort() > 0xffff) {
                throw wrong(advice);
            }
            // URI itself gives up on a host with an underscore, which Compose service names often have.
            String host = authority.substring(authority.lastIndexOf('@') + 1);
            if (!host.matches("(\\[.*]|[^:]+)(:[0-9]{1,5})?")) {
                throw wrong(advice);
            }
            String decoded = uri.getAuthority();
            String userInfo = decoded.substring(0, Math.max(0, decoded.lastIndexOf('@')));
            return new Server(scheme + "://" + host + uri.getRawPath().replaceAll("/+$", ""), headers(userInfo));
        } catch (URISyntaxException _) {
            throw wrong(advice);
        }
    }

    private Map<String, String> headers(String urlUserInfo) {
        Map<String, String> headers = new HashMap<>();
        String userInfo = userInfo(urlUserInfo);
        if (!userInfo.isEmpty()) {
            headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8)));
        }
        String source = get("bearer.auth.credentials.source");
        if (!source.isEmpty() && !source.equalsIgnoreCase("STATIC_TOKEN")) {
            throw wrong("bearer.auth.credentials.source can only be STATIC_TOKEN, not " + source);
        }
        if (!source.isEmpty() && get("bearer.auth.token").isEmpty()) {
            throw wrong("bearer.auth.credentials.source needs bearer.auth.token");
        }
        if (!userInfo.isEmpty() && !get("bearer.auth.token").isEmpty()) {
            throw wrong("the schema registry has both basic credentials and bearer.auth.token: give one");
        }
        addHeader(headers, "Authorization", "Bearer ", "bearer.auth.token");
        addHeader(headers, "target-sr-cluster", "", "bearer.auth.logical.cluster");
        addHeader(headers, "Confluent-Identity-Pool-Id", "", "bearer.auth.identity.pool.id");
        return headers;
    }

    private void addHeader(Map<String, String> headers, String header, String start, String property) {
        String value = get(property);
        if (value.chars().anyMatch(c -> c < ' ' || c > '~')) {
            throw wrong(property + " holds a character that an HTTP header cannot");
        }
        if (!value.isEmpty()) {
            headers.put(header, start + value);
        }
    }

    private String userInfo(String fromUrl) {
        String source = get("basic.auth.credentials.source").toUpperCase(Locale.ROOT);
        String given = get("basic.auth.user.info");
        if (source.equals("USER_INFO") && given.isEmpty()) {
            throw wrong("basic.auth.credentials.source=USER_INFO needs basic.auth.user.info");
        }
        return switch (source) {
            case "" -> given.isEmpty() ? fromUrl : given;
            case "URL" -> fromUrl;
            case "USER_INFO" -> given;
            case "SASL_INHERIT" -> saslOption("username") + ":" + saslOption("password");
            default -> throw wrong("basic.auth.credentials.source must be URL, USER_INFO or SASL_INHERIT");
        };
    }

    private String saslOption(String name) {
        Matcher option = JAAS_OPTION.matcher(get("sasl.jaas.config"));
        while (option.find()) {
            for (int quoting = 2; quoting <= option.groupCount(); quoting++) {
                if (option.group(1).equals(name) && option.group(quoting) != null) {
                    return option.group(quoting);
                }
            }
        }
        throw wrong("basic.auth.credentials.source=SASL_INHERIT needs a " + name + " in sasl.jaas.config");
    }

    /** Kafka's own loader reads the stores, so JKS, PKCS12 and PEM work as they do for brokers. */
    private @Nullable SSLSocketFactory tls() {
        if (properties.keySet().stream().noneMatch(name -> name.startsWith(PREFIX + "ssl."))) {
            return null;
        }
        Map<String, Object> ssl = new HashMap<>();
        properties.forEach((name, value) -> {
            if (name.startsWith(PREFIX + "ssl.")) {
                ssl.put(name.substring(PREFIX.length()), value);
            }
        });
        try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
            factory.configure(new ConfigDef().withClientSslSupport().parse(ssl));
            return factory.sslContext().getSocketFactory();
        } catch (KafkaException e) {
            String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
            throw wrong("cannot use the schema.registry.ssl settings: " + e.getMessage() + cause);
        }
    }

    private static RegistryException wrong(String message) {
        return new RegistryException(message, false);
    }
}
