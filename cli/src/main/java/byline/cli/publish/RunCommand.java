package byline.cli.publish;

import byline.cli.console.Invocation;
import byline.cli.options.ClusterOptions;
import byline.cli.options.JsonOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

/** The {@code run} command. */
@Command(
        name = "run",
        description = "Keep a bundle fresh: read the topics, and after each window publish the blocks that changed."
                + " SIGTERM stops it cleanly.")
public final class RunCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Mixin
    private RunOptions options;

    @Mixin
    private ClusterOptions kafka;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        Summary summary = new Run(invocation, options, kafka.topics(), kafka.applicationId())
                .execute(kafka.cluster(), Path.of(".byline", "state"));
        json.print(summary, summary.text());
        return 0;
    }
}
