package byline.cli.bundle;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code pull} command. */
@Command(name = "pull")
public final class PullCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: pull is not built yet");
        return 1;
    }
}
