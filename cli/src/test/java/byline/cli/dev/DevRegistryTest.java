package byline.cli.dev;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevRegistryTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String INK = "{\"type\":\"fixed\",\"name\":\"Ink\",\"size\":1}";

    @TempDir
    Path folder;

    private DevRegistry registry;

    @BeforeEach
    void start() throws IOException {
        registry = DevRegistry.start(folder, 0);
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    @Test
    void anEqualSchemaKeepsItsIdAcrossSubjectsSpacingAndRestarts() throws Exception {
        JsonNode first = call("/subjects/a/versions", Map.of("schema", INK));
        stop();
        start();
        assertThat(id(call("/subjects/a/versions", Map.of("schema", "\"int\""))))
                .isEqualTo(2);
        assertThat(id(call("/subjects/b%2Fc/versions", Map.of("schema", INK.replace(",", ", ")))))
                .isEqualTo(id(first));
        assertThat(id(call("/subjects/a", Map.of("schema", INK)))).isEqualTo(id(first));
        assertThat(get("/subjects")).hasToString("[\"a\",\"b/c\"]");
        assertThat(get("/subjects/a/versions")).hasToString("[1,2]");
        assertThat(id(get("/subjects/a/versions/latest"))).isEqualTo(2);
        assertThat(get("/schemas/guids/" + first.path("guid").asText())).isEqualTo(get("/schemas/ids/1"));
        assertThat(get("/schemas/ids/1").path("schema").asText()).isEqualTo(INK);
    }

    @Test
    void referencesAreResolvedAndReturned() throws Exception {
        Map<String, Object> list = Map.of(
                "schema",
                "{\"type\":\"array\",\"items\":\"Ink\"}",
                "references",
                List.of(Map.of("name", "Ink", "subject", "ink", "version", 1)));
        assertThat(code(call("/subjects/list/versions", list))).isEqualTo(42201);
        call("/subjects/ink/versions", Map.of("schema", INK));
        int id = id(call("/subjects/list/versions", list));
        assertThat(get("/schemas/ids/" + id).at("/references/0/subject").asText())
                .isEqualTo("ink");
    }

    @Test
    void refusalsCarryConfluentsCodes() throws Exception {
        call("/subjects/a/versions", Map.of("schema", INK));
        assertThat(code(get("/subjects/b/versions"))).isEqualTo(40401);
        assertThat(code(get("/subjects/a/versions/2"))).isEqualTo(40402);
        assertThat(code(get("/schemas/ids/9"))).isEqualTo(40403);
        assertThat(code(call("/subjects/a", Map.of("schema", "\"int\"")))).isEqualTo(40403);
        assertThat(code(call("/subjects/a/versions", Map.of("schema", "{")))).isEqualTo(42201);
        assertThat(code(get("/associations/resources/x"))).isEqualTo(404);
    }

    @Test
    void aFileOfALaterFormatIsNotOverwritten() throws IOException {
        Files.writeString(folder.resolve("registry.json"), "{\"format_version\":2}");
        assertThatThrownBy(() -> DevRegistry.start(folder, 0)).hasMessageContaining("registry.json is not in a format");
    }

    private JsonNode get(String path) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(registry.url() + path)));
    }

    private JsonNode call(String path, Object body) throws Exception {
        return send(HttpRequest.newBuilder(URI.create(registry.url() + path))
                .POST(HttpRequest.BodyPublishers.ofByteArray(JsonFile.JSON.writeValueAsBytes(body))));
    }

    private static JsonNode send(HttpRequest.Builder request) throws Exception {
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        JsonNode answer = JsonFile.JSON.readTree(response.body());
        assertThat(answer.path("error_code").asText("200")).startsWith(Integer.toString(response.statusCode()));
        return answer;
    }

    private static int id(JsonNode answer) {
        return answer.required("id").asInt();
    }

    private static int code(JsonNode answer) {
        return answer.path("error_code").asInt();
    }
}
