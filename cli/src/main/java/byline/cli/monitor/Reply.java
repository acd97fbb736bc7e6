package byline.cli.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** An HTTP answer. */
record Reply(int status, String contentType, String body) {
    static Reply text(int status, String line) {
        return new Reply(status, "text/plain; charset=utf-8", line + "\n");
    }

    /** One of the status page's own files. */
    static Reply resource(String name, String mediaType) {
        try (InputStream file = Objects.requireNonNull(Reply.class.getResourceAsStream(name), name)) {
            return new Reply(200, mediaType + "; charset=utf-8", new String(file.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
