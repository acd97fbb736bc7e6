package byline.cli.dev;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A small versioned JSON object in the data folder, replaced whole or not at all. */
record JsonFile(Path path) {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final String VERSION_FIELD = "format_version";
    private static final int VERSION = 1;

    /** The object, which is empty if the file does not exist. */
    JsonNode read() throws IOException {
        if (!Files.exists(path)) {
            return JSON.createObjectNode();
        }
        try {
            JsonNode content = JSON.readTree(Files.readAllBytes(path));
            if (content.path(VERSION_FIELD).asInt() != VERSION) {
                throw new IOException(path + " is not in a format that this version of Byline reads");
            }
            return content;
        } catch (JsonProcessingException e) {
            throw new IOException(path + " is damaged: " + e.getOriginalMessage(), e);
        }
    }

    void write(ObjectNode content) throws IOException {
        Path next = path.resolveSibling(path.getFileName() + ".new");
        Files.write(
                next,
                JSON.writeValueAsBytes(
                        JSON.createObjectNode().put(VERSION_FIELD, VERSION).setAll(content)),
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC);
        Files.move(next, path, StandardCopyOption.ATOMIC_MOVE);
    }
}
