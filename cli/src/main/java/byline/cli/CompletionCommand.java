package byline.cli;

import byline.cli.console.Invocation;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

/** The {@code completion} command. */
@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh. Load it with: source <(byline completion)")
final class CompletionCommand implements Callable<Integer> {
    @ParentCommand
    private Invocation invocation;

    @Override
    public Integer call() {
        invocation.out().print(AutoComplete.bash("byline", Subcommand.parserOfAll(invocation)));
        return 0;
    }
}
