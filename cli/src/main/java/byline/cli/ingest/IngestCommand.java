package byline.cli.ingest;

import byline.cli.console.Invocation;
import byline.cli.console.UsageException;
import byline.cli.options.ClusterOptions;
import byline.cli.options.EmbeddingOptions;
import byline.cli.options.JsonOption;
import byline.serdes.event.SeedKind;
import byline.sinks.read.Bundle;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code ingest} command. */
@Command(
        name = "ingest",
        description =
                "Send files to the input topics as events. Bad entries are named and left out, and the exit status is then 1.")
public final class IngestCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Parameters(
            paramLabel = "PATH",
            description =
                    "JSON Lines or S2AND service JSON (perhaps gzipped, or - for standard input), an S2AND JSON folder, or the URI of an Arrow dataset or bundle.")
    private String location;

    @Option(
            names = "--seeds-as",
            paramLabel = "KIND",
            description =
                    "What the seeds of S2AND's formats become: assignment (the default), as made by people, or prediction.")
    private String seedsAs = "assignment";

    @Option(
            names = "--predicted-from",
            paramLabel = "DATASET",
            description =
                    "Read PATH as the clusters that S2AND made of this Arrow dataset or bundle, and send a prediction for each signature whose seed they change.")
    private @Nullable String predictedFrom;

    @Mixin
    private EmbeddingOptions embeddings;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() throws IOException {
        SeedKind seedKind = seedKind();
        Ingest ingest = new Ingest(invocation, cluster.cluster(), cluster.topics(), embeddings);
        IngestSummary summary =
                predictedFrom == null ? ingest.send(location, seedKind) : ingest.send(prediction(predictedFrom));
        json.print(summary, summary.text());
        return summary.badEntries() == 0 ? 0 : 1;
    }

    private Prediction prediction(String dataset) throws IOException {
        try (Bundle input = Bundle.open(dataset, invocation.environment())) {
            return Prediction.read(TextFile.open(location, invocation.in()), input);
        }
    }

    private SeedKind seedKind() {
        return switch (seedsAs.toLowerCase(Locale.ROOT)) {
            case "assignment", "assignments" -> SeedKind.ASSIGNMENT;
            case "prediction", "predictions" -> SeedKind.PREDICTION;
            default -> throw new UsageException("--seeds-as takes 'assignment' or 'prediction', not '" + seedsAs + "'");
        };
    }
}
