package byline.cli.operate;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code inspect} command. */
@Command(name = "inspect")
public final class InspectCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: inspect is not built yet");
        return 1;
    }
}
