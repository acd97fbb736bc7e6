package byline.cli.bundle;

import static byline.cli.console.Counts.count;

import byline.cli.console.Counts;
import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.console.UsageException;
import byline.sinks.export.Export;
import byline.sinks.read.Bundle;
import byline.sinks.read.FileUri;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code export} command. */
@Command(
        name = "export",
        description = {
            "Write a bundle as a Parquet artifact for Airflow's Hugging Face provider, a split for each table.",
            "Prints the artifact's reference as JSON."
        })
public final class ExportCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Parameters(paramLabel = "URI", description = "A bundle's or a dataset's folder.")
    private String uri;

    @Option(
            names = "--to",
            required = true,
            paramLabel = "URI",
            description = "The artifact's manifest, as in s3://bucket/profiles.json. The splits go beside it.")
    private String to;

    @Option(names = "--block", paramLabel = "KEY", description = "Only this block. Can be repeated.")
    private List<String> blocks = new ArrayList<>();

    @Override
    @SuppressWarnings("try") // The progress line only has to be closed.
    public Integer call() {
        FileUri manifest = FileUri.of(to)
                .orElseThrow(
                        () -> new UsageException("--to names the manifest and not a folder, as in DIR/profiles.json"));
        try (Bundle bundle = Bundle.open(uri, invocation.environment());
                ObjectStore target = ObjectStores.open(manifest.folder(), invocation.environment())) {
            Export export = new Export(bundle, target, manifest.name());
            String reference;
            try (Progress progress = invocation.progress(() -> summary(export.totals()))) {
                reference = export.run(blocks);
            }
            invocation.err().println(summary(export.totals()));
            invocation.out().println(reference);
        }
        return 0;
    }

    private static String summary(Export.Totals totals) {
        return "exported " + count(totals.datasets(), "dataset") + ", " + count(totals.rows(), "row")
                + (totals.bytesStored() > 0 ? ", " + Counts.bytes(totals.bytesStored()) : "");
    }
}
