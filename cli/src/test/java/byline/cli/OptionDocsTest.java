package byline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import byline.cli.console.Invocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

class OptionDocsTest {
    private final List<CommandSpec> commands =
            Subcommand.parserOfAll(Invocation.ofProcess(System.out, System.err)).getSubcommands().values().stream()
                    .map(CommandLine::getCommandSpec)
                    .toList();

    @Test
    void everyOptionAndArgumentHasHelpText() {
        assertThat(commands).hasSameSizeAs(Subcommand.ALL);
        assertThat(commands.stream().flatMap(command -> command.args().stream()))
                .allSatisfy(
                        arg -> assertThat(String.join("", arg.description())).isNotBlank());
    }

    @Test
    void everyOptionIsInTheDocs() throws IOException {
        Set<String> documented = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("../docs"))) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                Pattern.compile("--[a-z0-9-]+")
                        .matcher(Files.readString(page))
                        .results()
                        .map(MatchResult::group)
                        .forEach(documented::add);
            }
        }
        assertThat(commands.stream()
                        .flatMap(command -> command.options().stream())
                        .map(OptionSpec::longestName)
                        .filter(name -> !documented.contains(name))
                        .distinct())
                .as("options that no page under docs/ names")
                .isEmpty();
    }
}
