package byline.sinks.commit;

import byline.sinks.manifest.RootManifest;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Dataset names in the order given, moved to a temporary file once they are many. */
final class NameList implements RootManifest.Names, Closeable {
    private static final int IN_MEMORY = 100_000;

    private final List<String> latest = new ArrayList<>();
    private @Nullable Path file;
    private @Nullable BufferedWriter writer;

    void add(String name) {
        latest.add(name);
        if (latest.size() == IN_MEMORY) {
            try {
                spill();
            } catch (IOException e) {
                throw new UncheckedIOException("cannot write a temporary file: " + e.getMessage(), e);
            }
        }
    }

    @Override
    public void forEach(RootManifest.NameSink sink) throws IOException {
        if (file != null) {
            try (BufferedReader earlier = Files.newBufferedReader(file)) {
                for (String name = earlier.readLine(); name != null; name = earlier.readLine()) {
                    sink.accept(name);
                }
            }
        }
        for (String name : latest) {
            sink.accept(name);
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            Files.delete(file);
        }
        if (writer != null) {
            writer.close();
        }
    }

    private void spill() throws IOException {
        if (writer == null) {
            file = Files.createTempFile("byline-datasets", null);
            writer = Files.newBufferedWriter(file);
        }
        for (String name : latest) {
            writer.write(name);
            writer.newLine();
        }
        writer.flush();
        latest.clear();
    }
}
