package byline.cli.bundle;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code export} command. */
@Command(name = "export")
public final class ExportCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.err().println("byline: export is not built yet");
        return 1;
    }
}
