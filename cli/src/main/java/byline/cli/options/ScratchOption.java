package byline.cli.options;

import byline.topology.block.ScratchFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command sorts the events that it reads. */
public final class ScratchOption {
    @Option(
            names = "--scratch-dir",
            paramLabel = "DIR",
            description =
                    "Where events are sorted: it needs room for them, uncompressed. Default: the temporary folder.")
    private @Nullable Path folder;

    public Path folder() {
        return folder == null ? ScratchFile.defaultFolder() : folder;
    }
}
