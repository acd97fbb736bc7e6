package byline.cli.dev;

import byline.cli.console.Invocation;
import byline.cli.console.StopSignal;
import byline.cli.console.UsageException;
import byline.cli.options.TopicOptions;
import byline.cli.publish.Run;
import byline.cli.publish.RunOptions;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** The {@code dev} command. */
@Command(
        name = "dev",
        description = "Start a one-node Kafka broker and a small schema registry on 127.0.0.1, with the topics made."
                + " With --output it also runs the topology.")
public final class DevCommand implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;

    @ParentCommand
    private Invocation invocation;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Where the topics, schemas and state are kept. Default: .byline.")
    private Path dataDir = Path.of(".byline");

    @Option(names = "--port", paramLabel = "N", description = "The broker's port, or 0 for a free one. Default: 9092.")
    private int port = 9092;

    @Option(
            names = "--registry-port",
            paramLabel = "N",
            description = "The registry's port, or 0 for a free one. Default: 8081.")
    private int registryPort = 8081;

    @Option(
            names = "--load",
            paramLabel = "PATH",
            description = "Ingest this first, unless it was the last thing sent to the topics.")
    private @Nullable String load;

    @Mixin
    private RunOptions run;

    @Mixin
    private TopicOptions names;

    @Override
    public Integer call() throws IOException {
        checkPort("--port", port);
        checkPort("--registry-port", registryPort);
        Topics topics = names.topics();
        Load input = load == null ? null : new Load(load, run.embeddings(), dataDir, writtenFolders());
        try (DevCluster servers = DevCluster.start(dataDir, port, registryPort, Map.of())) {
            Cluster cluster = servers.cluster(invocation.clientProperties());
            long badEntries;
            try (Admin admin = cluster.admin()) {
                TopicSetup.ensureInputs(admin, topics);
                TopicSetup.ensureOutputs(admin, topics);
                badEntries = input == null ? 0 : input.send(invocation, cluster, admin, topics);
            }
            StopSignal stop = invocation.stopSignal();
            invocation.out().println("ready " + servers.options());
            if (run.hasOutput()) {
                var topology = new Run(invocation, run, topics, names.applicationId());
                invocation
                        .out()
                        .println(topology.execute(cluster, dataDir.resolve("state"))
                                .text());
            } else if (!run.once()) {
                stop.await();
            }
            return badEntries == 0 ? 0 : 1;
        }
    }

    private List<Path> writtenFolders() {
        return Stream.of("--data-dir", "--state-dir", "--output")
                .map(option -> spec.findOption(option).<Object>getValue())
                .filter(Objects::nonNull)
                .map(folder -> Path.of(folder.toString()))
                .toList();
    }

    private static void checkPort(String option, int port) {
        if (port < 0 || port > MAX_PORT) {
            throw new UsageException(option + " must be from 0 to " + MAX_PORT + ", not " + port);
        }
    }
}
