package byline.cli.ingest;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code ingest} command. */
@Command(name = "ingest")
public final class IngestCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: ingest is not built yet");
        return 1;
    }
}
