package byline.cli.operate;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code status} command. */
@Command(name = "status")
public final class StatusCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: status is not built yet");
        return 1;
    }
}
