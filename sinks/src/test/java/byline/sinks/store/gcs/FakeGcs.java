package byline.sinks.store.gcs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import byline.sinks.store.cloud.FakeServer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** The part of Cloud Storage's JSON API that deals with objects. It demands a checksum, and lists in small pages. */
final class FakeGcs extends FakeServer {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String OBJECTS = "/storage/v1/b/" + BUCKET + "/o";
    private static final int PAGE = 7;

    private record Session(Request start, JsonNode metadata, ByteArrayOutputStream received) {}

    private final Map<String, Session> sessions = new ConcurrentHashMap<>();

    @Override
    public Map<String, String> environment() {
        return Map.of("STORAGE_EMULATOR_HOST", address().substring("http://".length()));
    }

    @Override
    protected Reply answer(Request request) throws IOException {
        String path = request.uri().getPath();
        if (path.equals("/upload" + OBJECTS)) {
            return upload(request);
        }
        if (path.equals(OBJECTS)) {
            return list(request);
        }
        int start = path.indexOf(OBJECTS + "/");
        String key = start < 0 ? "" : path.substring(start + OBJECTS.length() + 1);
        Stored object = objects.get(key);
        String generation = request.parameter("generation");
        if (object == null || (generation != null && Long.parseLong(generation) != object.generation())) {
            return error(404, "notFound");
        }
        if (request.method().equals("DELETE")) {
            objects.remove(key);
            return Reply.of(204, "application/json", "");
        }
        return "media".equals(request.parameter("alt"))
                ? content(request, object, Map.of("x-goog-generation", Long.toString(object.generation())))
                : json(200, resource(key, object));
    }

    private Reply upload(Request request) throws IOException {
        if (request.parameter("upload_id") != null) {
            return chunk(request, sessions.get(request.parameter("upload_id")));
        }
        byte[] body = "gzip".equals(request.headers().getFirst("Content-Encoding"))
                ? new GZIPInputStream(new ByteArrayInputStream(request.body())).readAllBytes()
                : request.body();
        if (request.parameter("uploadType").equals("resumable")) {
            String id = UUID.randomUUID().toString();
            sessions.put(id, new Session(request, JSON.readTree(body), new ByteArrayOutputStream()));
            String location = address() + "/upload" + OBJECTS + "?uploadType=resumable&upload_id=" + id;
            return new Reply(200, Map.of("Location", location), new byte[0]);
        }
        String boundary = request.headers().getFirst("Content-Type").replaceAll(".*boundary=", "");
        String[] parts = ("\r\n" + new String(body, ISO_8859_1)).split(Pattern.quote("\r\n--" + boundary), -1);
        return finish(request, JSON.readTree(partBody(parts[1])), partBody(parts[2]));
    }

    private static byte[] partBody(String part) {
        return part.substring(part.indexOf("\r\n\r\n") + 4).getBytes(ISO_8859_1);
    }

    private Reply chunk(Request request, Session session) {
        String range = request.headers().getFirst("Content-Range");
        if (request.body().length > 0
                && !range.startsWith("bytes " + session.received().size() + "-")) {
            return error(400, "invalid");
        }
        session.received().writeBytes(request.body());
        return range.endsWith("/*")
                ? new Reply(
                        308, Map.of("Range", "bytes=0-" + (session.received().size() - 1)), new byte[0])
                : finish(session.start(), session.metadata(), session.received().toByteArray());
    }

    private Reply finish(Request start, JsonNode metadata, byte[] bytes) {
        if (!crc32c(bytes).equals(metadata.path("crc32c").asText())) {
            return error(400, "invalid");
        }
        String key = metadata.path("name").asText(start.parameter("name"));
        String generation = start.parameter("ifGenerationMatch");
        Stored object = write(key, generation == null ? null : Long.valueOf(generation), bytes);
        return object == null ? error(412, "conditionNotMet") : json(200, resource(key, object));
    }

    private Reply list(Request request) {
        String prefix = request.parameter("prefix") == null ? "" : request.parameter("prefix");
        String after = request.parameter("pageToken") == null ? "" : request.parameter("pageToken");
        boolean folders = request.parameter("delimiter") != null;
        List<String> names = objects.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> folders && key.indexOf('/', prefix.length()) >= 0
                        ? key.substring(0, key.indexOf('/', prefix.length()) + 1)
                        : key)
                .filter(name -> name.compareTo(after) > 0)
                .distinct()
                .limit(PAGE)
                .toList();
        ObjectNode page = JSON.createObjectNode();
        for (String name : names) {
            if (folders && name.endsWith("/") && !name.equals(prefix)) {
                page.withArray("prefixes").add(name);
            } else {
                page.withArray("items").addObject().put("bucket", BUCKET).put("name", name);
            }
        }
        return json(200, names.size() == PAGE ? page.put("nextPageToken", names.get(PAGE - 1)) : page);
    }

    private static ObjectNode resource(String key, Stored object) {
        return JSON.createObjectNode()
                .put("bucket", BUCKET)
                .put("name", key)
                .put("generation", Long.toString(object.generation()))
                .put("size", Integer.toString(object.bytes().length))
                .put("crc32c", crc32c(object.bytes()))
                .put("updated", object.written().toString());
    }

    @Override
    protected Reply error(int status, String code) {
        ObjectNode body = JSON.createObjectNode();
        body.putObject("error")
                .put("code", status)
                .put("message", code)
                .withArray("errors")
                .addObject()
                .put("reason", code);
        return json(status, body);
    }

    private static Reply json(int status, JsonNode body) {
        return Reply.of(status, "application/json; charset=UTF-8", body.toString());
    }
}
