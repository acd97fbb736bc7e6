package byline.sinks.commit;

import java.nio.file.Path;
import java.util.UUID;

/** Names temporary files. */
public final class Scratch {
    private Scratch() {}

    /** A file in the JVM's temporary folder that does not exist yet. */
    public static Path newFile() {
        return Path.of(System.getProperty("java.io.tmpdir"), "byline-" + UUID.randomUUID() + ".tmp");
    }
}
