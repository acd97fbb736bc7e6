package byline.cli.ingest;

import byline.cli.console.Invocation;
import byline.sinks.read.Bundle;
import byline.sinks.read.Folder;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Tells the formats apart: folders by the files in them, and files by their first JSON value. */
record Sources(Invocation invocation, ImportOptions options) {
    private static final int LOOK_AHEAD_BYTES = 1 << 20;

    private enum Shape {
        LINES,
        /** Events as one JSON list, or as objects that span lines, as jq prints them. */
        VALUES,
        SERVICE_REQUEST
    }

    Source open(String location) throws IOException {
        if (location.matches("[a-zA-Z][a-zA-Z0-9+.-]*://.*") && !location.startsWith("file:")) {
            return arrow(location);
        }
        Path path = localPath(location);
        if (location.equals(TextFile.STANDARD_INPUT)) {
            return file(TextFile.open(location, invocation.in()), null);
        }
        if (Files.isDirectory(path)) {
            return S2andFolder.open(path, options).orElseGet(() -> arrow(path.toString()));
        }
        if (path.endsWith("manifest.json")) {
            return arrow(path.toString());
        }
        if (location.matches("(?i).*\\.(arrow|parquet|tar|tar\\.gz|tgz|zip|pickle|pkl)")) {
            throw new IOException(location
                    + " is not a format that ingest reads; name JSON Lines, service JSON, or the folder of a dataset");
        }
        return file(TextFile.open(path), Files.isRegularFile(path) ? path : null);
    }

    private Path localPath(String location) {
        if (!location.startsWith("file:/")) {
            return Path.of(location);
        }
        try (ObjectStore store = ObjectStores.open(location, invocation.environment())) {
            return Folder.rootOf(store).local().orElseThrow();
        }
    }

    private Source arrow(String uri) {
        Bundle bundle = Bundle.open(uri, invocation.environment());
        return outbox -> {
            try (bundle) {
                ArrowImport.send(bundle, options, outbox);
            }
        };
    }

    /** The path is null if the file cannot be opened a second time. */
    private Source file(TextFile file, @Nullable Path path) throws IOException {
        return switch (shape(file)) {
            case LINES -> new EventLines(file);
            case VALUES -> outbox -> sendValues(file, outbox);
            case SERVICE_REQUEST -> new ServiceRequest(file, path, options);
        };
    }

    private static void sendValues(TextFile file, Outbox outbox) throws IOException {
        JsonDocument.EntryReader event = (key, json) -> outbox.send(EventForm.seal(json, outbox));
        JsonDocument.read(file, outbox::reject, document -> {
            if (document.atList()) {
                document.entries("the file", event);
            } else {
                document.entry(null, event);
            }
        });
    }

    private static Shape shape(TextFile file) throws IOException {
        file.bytes().mark(LOOK_AHEAD_BYTES);
        InputStream start = BoundedInputStream.builder()
                .setInputStream(file.bytes())
                .setMaxCount(LOOK_AHEAD_BYTES)
                .get();
        try (JsonParser parser = Json.FACTORY.createParser(start)) {
            return shape(parser, file);
        } catch (JsonProcessingException badFirstLine) {
            return Shape.LINES;
        } catch (EOFException | CharacterCodingException | CharConversionException reportedWithItsLine) {
            return Shape.LINES;
        } finally {
            file.bytes().reset();
        }
    }

    private static Shape shape(JsonParser parser, TextFile file) throws IOException {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            boolean list = parser.currentToken() == JsonToken.START_ARRAY
                    && parser.nextToken().isStructStart();
            return list ? Shape.VALUES : Shape.LINES;
        }
        int firstLine = parser.currentTokenLocation().getLineNr();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (ServiceRequest.SECTIONS.contains(Fields.usualName(key))) {
                return Shape.SERVICE_REQUEST;
            }
            if (value == JsonToken.START_OBJECT
                    && Stream.of("signatures.json", "papers.json", "cluster_seeds.json", "clusters.json")
                            .anyMatch(name -> S2andFolder.isNamed(Path.of(file.name()), name))) {
                throw new IOException(file.name() + " is one file of an S2AND folder; name the folder");
            }
            parser.skipChildren();
        }
        return parser.currentTokenLocation().getLineNr() > firstLine || endsWithBareReturn(parser)
                ? Shape.VALUES
                : Shape.LINES;
    }

    /** Looks only at what has been read, since a pipe may have no more yet. */
    private static boolean endsWithBareReturn(JsonParser parser) throws IOException {
        ByteArrayOutputStream buffered = new ByteArrayOutputStream();
        parser.releaseBuffered(buffered);
        byte[] next = buffered.toByteArray();
        return next.length > 1 && next[0] == '\r' && next[1] == '{';
    }
}
