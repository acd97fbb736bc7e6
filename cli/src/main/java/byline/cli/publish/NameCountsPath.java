package byline.cli.publish;

import byline.cli.console.UsageException;
import byline.sinks.read.Format;
import byline.sinks.store.ObjectStore;
import byline.sinks.validate.NameCountsIndex;
import java.net.URI;
import java.nio.file.Path;

/** Turns {@code --name-counts-index} into the relative path that every dataset's manifest lists. */
final class NameCountsPath {
    private NameCountsPath() {}

    /** A local index is checked first. One in a bucket is only named. */
    static String fromDataset(String index, ObjectStore output) {
        String root = output.uri("");
        if (root.startsWith("file:")) {
            Path folder = Path.of(index).toAbsolutePath().normalize();
            NameCountsIndex.require(folder, Format.S2AND_0_51);
            return "../" + Path.of(URI.create(root)).relativize(folder);
        }
        if (index.isBlank() || index.startsWith("/") || index.contains("://")) {
            throw new UsageException("with an output in a bucket, --name-counts-index is a path from the bundle's"
                    + " root, such as name_counts_index");
        }
        return "../" + index.replaceAll("/+$", "");
    }
}
