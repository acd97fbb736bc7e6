package byline.cli.operate;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code dead-letters} command. */
@Command(name = "dead-letters")
public final class DeadLettersCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: dead-letters is not built yet");
        return 1;
    }
}
