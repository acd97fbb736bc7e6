package byline.sinks.store.s3;

import byline.sinks.store.cloud.FakeServer;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Just enough of S3 to carry the faults that a real server cannot be made to show. It keeps no multipart content. */
final class FakeS3 extends FakeServer {
    private static final String XML = "application/xml";

    final Map<String, String> openUploads = new ConcurrentHashMap<>();

    static Map<String, String> environment(String endpoint, String id, String secret) {
        return Map.of(
                "AWS_ENDPOINT_URL", endpoint,
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", id,
                "AWS_SECRET_ACCESS_KEY", secret);
    }

    @Override
    public Map<String, String> environment() {
        return environment(address(), "test-id", "test-secret");
    }

    @Override
    protected Reply answer(Request request) {
        String path = request.uri().getPath();
        if (!(path + "/").startsWith("/" + BUCKET + "/")) {
            return error(404, "NoSuchBucket");
        }
        String key = path.replaceFirst("/" + BUCKET + "/?", "");
        if (String.valueOf(request.uri().getQuery()).contains("upload")) {
            return multipart(request, key);
        }
        return switch (request.method()) {
            case "PUT" -> put(request, key);
            case "DELETE" -> {
                objects.remove(key);
                yield Reply.of(204, XML, "");
            }
            default -> key.isEmpty() ? Reply.of(200, XML, "<ListBucketResult/>") : get(request, objects.get(key));
        };
    }

    private Reply multipart(Request request, String key) {
        return switch (request.method()) {
            case "POST" -> {
                openUploads.put(key, "id");
                yield Reply.of(200, XML, "<Result><UploadId>id</UploadId></Result>");
            }
            case "DELETE" -> openUploads.remove(key) == null ? error(404, "NoSuchUpload") : Reply.of(204, XML, "");
            case "PUT" -> new Reply(200, Map.of("ETag", "\"part\""), new byte[0]);
            default -> listUploads(request);
        };
    }

    /** One upload a page. */
    private Reply listUploads(Request request) {
        String after = request.parameter("key-marker");
        String page = openUploads.keySet().stream()
                .filter(key -> after == null || key.compareTo(after) > 0)
                .sorted()
                .limit(1)
                .map(key -> "<IsTruncated>true</IsTruncated><NextKeyMarker>" + key + "</NextKeyMarker>"
                        + "<NextUploadIdMarker>id</NextUploadIdMarker><Upload><Key>" + key + "</Key>"
                        + "<UploadId>id</UploadId><Initiated>2020-01-01T00:00:00.000Z</Initiated></Upload>")
                .collect(Collectors.joining());
        return Reply.of(200, XML, "<ListMultipartUploadsResult>" + page + "</ListMultipartUploadsResult>");
    }

    private Reply put(Request request, String key) {
        if (!crc32c(request.body()).equals(request.headers().getFirst("x-amz-checksum-crc32c"))) {
            return error(400, "BadDigest");
        }
        String match = request.headers().getFirst("If-Match");
        if (match != null && !objects.containsKey(key)) {
            return error(404, "NoSuchKey");
        }
        Long generation = match == null ? null : Long.valueOf(match.replace("\"", ""));
        Stored object = write(
                key, request.headers().containsKey("If-None-Match") ? Long.valueOf(0) : generation, request.body());
        return object == null
                ? error(412, "PreconditionFailed")
                : new Reply(200, Map.of("ETag", tag(object)), new byte[0]);
    }

    private Reply get(Request request, Stored object) {
        if (object == null) {
            return error(404, "NoSuchKey");
        }
        String match = request.headers().getFirst("If-Match");
        String modified =
                DateTimeFormatter.RFC_1123_DATE_TIME.format(object.written().atOffset(ZoneOffset.UTC));
        return match != null && !match.equals(tag(object))
                ? error(412, "PreconditionFailed")
                : content(request, object, Map.of("ETag", tag(object), "Last-Modified", modified));
    }

    private static String tag(Stored object) {
        return "\"" + object.generation() + "\"";
    }

    @Override
    protected Reply error(int status, String code) {
        return Reply.of(status, XML, "<Error><Code>" + code + "</Code><Message>" + code + "</Message></Error>");
    }
}
