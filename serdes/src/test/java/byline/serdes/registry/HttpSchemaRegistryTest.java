package byline.serdes.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import byline.serdes.EventType;
import byline.serdes.Records;
import byline.serdes.event.Event;
import byline.serdes.event.EventDeserializer;
import byline.serdes.event.EventSerializer;
import byline.serdes.event.SeedEvent;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpSchemaRegistryTest {
    private static final SchemaId ONE = new SchemaId.Numbered(1);
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final String SECRET = "s3cret-word";

    private record Reply(int status, String body) {}

    private final Map<String, Reply> replies = new ConcurrentHashMap<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private final List<HttpServer> servers = new ArrayList<>();
    private final AtomicInteger failuresLeft = new AtomicInteger();
    private String host;

    @BeforeEach
    void start() throws IOException {
        host = serve(HttpServer.create(LOOPBACK, 0));
        reply("GET /schemas/ids/1", 200, "{'schema':'\\'string\\''}");
    }

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void aKnownSchemaIsAskedForOnceAndAnUnknownOneOnceInAWhile() {
        SchemaRegistry registry = client("http://" + host);
        for (int i = 0; i < 3; i++) {
            assertThat(registry.schema(ONE)).contains(new RegisteredSchema("AVRO", "\"string\"", List.of()));
            assertThat(registry.schema(new SchemaId.Numbered(2))).isEmpty();
        }
        assertThat(requests).containsExactly("GET /schemas/ids/1", "GET /schemas/ids/2");

        SchemaRegistry forgetful =
                new HttpSchemaRegistry(Map.of("schema.registry.url", host), Duration.ZERO, Duration.ZERO);
        assertThat(forgetful.schema(new SchemaId.Numbered(2))).isEmpty();
        reply("GET /schemas/ids/2", 200, "{'schema':'syntax','schemaType':'PROTOBUF'}");
        assertThat(forgetful.schema(new SchemaId.Numbered(2)))
                .map(RegisteredSchema::type)
                .contains("PROTOBUF");
    }

    @Test
    void aRecordIsReadThroughItsGuidAndItsSchemasReferences() {
        UUID guid = new UUID(1, 2);
        String kind = "{\"type\":\"enum\",\"name\":\"SeedKind\",\"symbols\":[\"ALTERED\"]}";
        String seed =
                "{\"type\":\"record\",\"name\":\"Seed\",\"fields\":[{\"name\":\"signature_id\",\"type\":\"string\"},{\"name\":\"kind\",\"type\":\"SeedKind\"}]}";
        reply(
                "GET /base/schemas/guids/" + guid,
                200,
                "{'schema':'[\\'Seed\\']','references':[{'subject':'a b/c','version':2},{'subject':'kind','version':1}]}");
        reply(
                "GET /base/subjects/a%20b%2Fc/versions/2",
                200, "{'schema':" + JsonTree.quote(seed) + ",'references':[{'subject':'kind','version':1}]}");
        reply("GET /base/subjects/kind/versions/1", 200, "{'schema':" + JsonTree.quote(kind) + "}");
        Headers headers = new RecordHeaders()
                .add(
                        "__value_schema_id",
                        ByteBuffer.allocate(17)
                                .put((byte) 1)
                                .putLong(1)
                                .putLong(2)
                                .array());

        Event event = new EventDeserializer(client("http://" + host + "/base/"), EventType.SEED)
                .deserialize("t", headers, Records.hex("00 0273 00"));

        assertThat(event).isEqualTo(SeedEvent.altered("s"));
        assertThat(requests).hasSize(3);
    }

    @Test
    void aProducersPropertiesAreAllThatTheSerializerNeeds() {
        reply("POST /subjects/t-value/versions", 200, "{'id':258}");
        EventSerializer serializer = new EventSerializer();
        serializer.configure(Map.of("schema.registry.url", List.of("http://" + host), "acks", "all"), false);

        assertThat(serializer.serialize("t", SeedEvent.altered("s"))).startsWith(0, 0, 0, 1, 2);
    }

    @Test
    void subjectsAreLookedUpAndARefusedSchemaSaysWhy() {
        reply("POST /subjects/a", 200, "{'subject':'a','id':4,'version':1}");
        reply("GET /subjects/a/versions", 200, "[1]");
        reply("POST /subjects/a/versions", 409, "{'error_code':409,'message':'not\\ncompatible'}");
        SchemaRegistry registry = client("http://" + host);

        assertThat(registry.lookUp("a", "\"int\"")).hasValue(4);
        assertThat(registry.lookUp("b", "\"int\"")).isEmpty();
        assertThat(registry.hasSubject("a")).isTrue();
        assertThat(registry.hasSubject("b")).isFalse();
        assertThatThrownBy(() -> registry.register("a", "\"long\""))
                .hasMessageEndingWith("(error 409): not compatible");
    }

    @Test
    void credentialsAreSentInEachOfConfluentsForms() {
        client("http://me:p%40ss+@" + host).schema(ONE);
        client("http://" + host, "basic.auth.credentials.source", "USER_INFO", "basic.auth.user.info", "me:p@ss+")
                .schema(ONE);
        client("http://" + host, "schema.registry.basic.auth.user.info", "me:p@ss+")
                .schema(ONE);
        client(
                        "http://" + host,
                        "basic.auth.credentials.source",
                        "SASL_INHERIT",
                        "sasl.jaas.config",
                        "Plain required username='me' password=\"p@ss+\";")
                .schema(ONE);
        client("http://" + host, "bearer.auth.credentials.source", "STATIC_TOKEN", "bearer.auth.token", "t0k")
                .schema(ONE);

        String basic = "Basic " + Base64.getEncoder().encodeToString("me:p@ss+".getBytes(UTF_8));
        assertThat(authorizations).containsExactly(basic, basic, basic, basic, "Bearer t0k");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            401 | {'error_code':401} | false | refuses the credentials
            403 | denied             | false | refuses the credentials
            404 | <html>             | false | does not answer like a schema registry
            404 | {'error_code':404} | false | does not answer like a schema registry
            200 | {'hello':1}        | false | does not answer like a schema registry
            302 | moved              | false | does not answer like a schema registry
            429 | slow down          | true  | unavailable
            503 | <html>             | true  | unavailable
            """)
    void aFailureSaysWhetherWaitingMayHelpAndShowsNoSecret(int status, String body, boolean passing, String words) {
        reply("GET /schemas/ids/1", status, body);

        RegistryException e = catchThrowableOfType(
                RegistryException.class,
                () -> client("http://me:" + SECRET + "@" + host).schema(ONE));

        assertThat(e)
                .hasMessageContainingAll(words, host)
                .hasMessageNotContaining(SECRET)
                .hasNoCause();
        assertThat(e.isPassing()).isEqualTo(passing);
    }

    @Test
    void aBriefOutageIsWaitedOutAndADeadServerIsPassedOver() throws IOException {
        failuresLeft.set(2);
        assertThat(new HttpSchemaRegistry(Map.of("schema.registry.url", "http://" + host)).schema(ONE))
                .isPresent();

        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String dead = "http://127.0.0.1:" + silent.getLocalPort();
            assertThat(client(dead + ", http://" + host, "http.read.timeout.ms", "1000")
                            .schema(ONE))
                    .isPresent();
            assertThat(catchThrowableOfType(
                                    RegistryException.class,
                                    () -> client(dead, "http.read.timeout.ms", "50")
                                            .schema(ONE))
                            .isPassing())
                    .isTrue();
        }
    }

    @Test
    void badSettingsAreRefusedWithoutShowingThem() {
        for (String url : List.of(
                "",
                "ftp://me:" + SECRET + "@h",
                "http://me:" + SECRET + "/x@h",
                "http://me:" + SECRET + " @h",
                "http://me:" + SECRET + ",x@h")) {
            assertThatThrownBy(() -> client(url))
                    .hasMessageStartingWith("schema.registry.url")
                    .hasMessageNotContaining(SECRET);
        }
        assertThatThrownBy(() -> client("http://" + host, "bearer.auth.token", SECRET + "\nX: y"))
                .hasMessageStartingWith("bearer.auth.token")
                .hasMessageNotContaining(SECRET);
        assertThatThrownBy(() -> client("http://" + host, "bearer.auth.credentials.source", "OAUTHBEARER"))
                .hasMessageContaining("STATIC_TOKEN");
    }

    @Test
    void mutualTlsUsesTheTrustAndKeyStores(@TempDir Path folder) throws Exception {
        String store = selfSignedStore(folder).toString();
        String url = "https://" + serve(mutualTlsServer(store));
        String ssl = "schema.registry.ssl.";

        assertThat(client(
                                url,
                                ssl + "truststore.location",
                                store,
                                ssl + "truststore.password",
                                SECRET,
                                ssl + "keystore.location",
                                store,
                                ssl + "keystore.password",
                                SECRET,
                                ssl + "keystore.type",
                                "PKCS12")
                        .schema(ONE))
                .isPresent();
        assertThatThrownBy(() -> client(url, ssl + "truststore.location", store, ssl + "truststore.password", SECRET)
                        .schema(ONE))
                .isInstanceOf(RegistryException.class);
        assertThat(catchThrowableOfType(
                                RegistryException.class, () -> client(url).schema(ONE))
                        .isPassing())
                .isFalse();
        assertThatThrownBy(() ->
                        client(url, ssl + "truststore.location", store, ssl + "truststore.password", SECRET + "!"))
                .hasMessageContaining("schema.registry.ssl")
                .hasMessageNotContaining(SECRET);
    }

    private static Path selfSignedStore(Path folder) throws Exception {
        Path store = folder.resolve("store.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=registry",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        SECRET)
                .start();
        assertThat(keytool.waitFor()).isZero();
        return store;
    }

    private static HttpsServer mutualTlsServer(String storePath) throws Exception {
        KeyStore store = KeyStore.getInstance(Path.of(storePath).toFile(), SECRET.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, SECRET.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        HttpsServer server = HttpsServer.create(LOOPBACK, 0);
        server.setHttpsConfigurator(new HttpsConfigurator(context) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters ssl = context.getDefaultSSLParameters();
                ssl.setNeedClientAuth(true);
                parameters.setSSLParameters(ssl);
            }
        });
        return server;
    }

    private static SchemaRegistry client(String url, String... settings) {
        Map<String, String> properties = new HashMap<>(Map.of("schema.registry.url", url));
        for (int i = 0; i < settings.length; i += 2) {
            properties.put(settings[i], settings[i + 1]);
        }
        return new HttpSchemaRegistry(properties, Duration.ZERO, Duration.ofHours(1));
    }

    private void reply(String request, int status, String body) {
        replies.put(request, new Reply(status, body.replace('\'', '"')));
    }

    private String serve(HttpServer server) {
        server.createContext("/", this::answer);
        server.start();
        servers.add(server);
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        String request =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        requests.add(request);
        authorizations.addAll(exchange.getRequestHeaders().getOrDefault("Authorization", List.of()));
        Reply reply = failuresLeft.getAndDecrement() > 0
                ? new Reply(503, "starting")
                : replies.getOrDefault(request, new Reply(404, "{\"error_code\":40403}"));
        byte[] body = reply.body().getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status(), body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }
}
