package byline.cli.operate;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code revert} command. */
@Command(name = "revert")
public final class RevertCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: revert is not built yet");
        return 1;
    }
}
