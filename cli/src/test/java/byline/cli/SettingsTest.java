package byline.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.cli.console.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

class SettingsTest {
    @TempDir
    Path folder;

    @Command(name = "sample")
    static final class Sample {
        @Option(names = "--window")
        String window = "default";

        @Option(names = "--dry-run")
        boolean dryRun;

        @Option(names = "--block")
        List<String> blocks = List.of();
    }

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFile() throws IOException {
        String file = file("byline.window=file");
        Map<String, String> both = Map.of("BYLINE_CONFIG", file, "BYLINE_WINDOW", "variable");
        assertThat(parse(Map.of()).window).isEqualTo("default");
        assertThat(parse(Map.of(), "--config", file).window).isEqualTo("file");
        assertThat(parse(both).window).isEqualTo("variable");
        assertThat(parse(both, "--window", "flag").window).isEqualTo("flag");
        assertThat(parse(both, "--window=flag").window).isEqualTo("flag");
    }

    @Test
    void flagsReplaceARepeatableSettingAndCanTurnASwitchOff() {
        Map<String, String> environment = Map.of("BYLINE_BLOCK", "a, ${b}", "BYLINE_DRY_RUN", "Yes");
        assertThat(parse(environment).blocks).containsExactly("a, ${b}");
        assertThat(parse(environment).dryRun).isTrue();
        assertThat(parse(environment, "--block", "c").blocks).containsExactly("c");
        assertThat(parse(environment, "--dry-run=false").dryRun).isFalse();
    }

    @Test
    void aFileFromAnotherEditorMeansTheSame() throws IOException {
        String file = file("\uFEFFByline.Window = 5s  \r\n\r\n# note\r\nbyline.dry.run: 1\r\nacks=all \r\n");
        Sample parsed = parse(Map.of(), "--config=" + file);
        assertThat(parsed.window).isEqualTo("5s");
        assertThat(parsed.dryRun).isTrue();
        assertThat(new Settings(List.of("--config", file), Map.of()).clientProperties())
                .isEqualTo(Map.of("acks", "all"));
    }

    @Test
    void aFileThatIsNotUtf8IsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("wide"), "byline.window=5s", UTF_16);
        assertThatThrownBy(() -> parse(Map.of(), "--config", file.toString())).hasMessageContaining("not UTF-8");
    }

    @Test
    void aLineThatIsNoSettingIsRefusedWithoutBeingQuoted() throws IOException {
        String file = file("ssl.keystore.key=BEGIN\nhunter2\n");
        assertThatThrownBy(() -> parse(Map.of(), "--config", file))
                .isInstanceOf(UsageException.class)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void anUnknownSettingIsAnErrorWithASuggestion() throws IOException {
        String file = file("byline.data-dri=x");
        assertThat(Outcome.of("completion", "--config", file))
                .isEqualTo(new Outcome(
                        2,
                        "",
                        "byline: unknown setting byline.data-dri in " + file + "; did you mean byline.data-dir?\n"));
        assertThat(Outcome.of(Map.of("BYLINE_DATADIR", "x"), "completion").err())
                .isEqualTo("byline: unknown setting BYLINE_DATADIR; did you mean BYLINE_DATA_DIR?\n");
    }

    @Test
    void anotherCommandsSettingIsLeftAlone() {
        Outcome outcome = Outcome.of(Map.of("BYLINE_DATA_DIR", "x"), "completion");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains("--registry-port", "dead-letters");
    }

    @Test
    void theVariablesThatKubernetesSetsForAServiceAreNoSettings() {
        Map<String, String> environment = Map.of(
                "BYLINE_SERVICE_HOST", "192.0.2.1",
                "BYLINE_METRICS_SERVICE_PORT_HTTP", "80",
                "BYLINE_PORT", "tcp://192.0.2.1:80",
                "BYLINE_PORT_80_TCP_ADDR", "192.0.2.1");
        assertThat(parse(environment).window).isEqualTo("default");
    }

    @Test
    void aWrongValueSaysWhereItCameFrom() {
        assertThat(Outcome.of(Map.of("BYLINE_PORT", "x"), "dev").err()).contains("'--port'", "(set by BYLINE_PORT)");
    }

    @Test
    void aTokenOnALineOfItsOwnIsRefusedWithoutBeingShown() throws IOException {
        Outcome outcome = Outcome.of("validate", folder, "--config", file("bearer.auth.token=\neyJh.hunter2.Sfl\n"));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("must end with a backslash").doesNotContain("hunter2");
        assertThat(new Settings(List.of("--config", file("metric.reporters=\n")), Map.of()).clientProperties())
                .containsEntry("metric.reporters", "");
    }

    private String file(String text) throws IOException {
        return Files.writeString(folder.resolve("byline.properties"), text).toString();
    }

    private static Sample parse(Map<String, String> environment, String... flags) {
        var parser = new CommandLine(new Sample());
        parser.getCommandSpec()
                .addOption(CommandLine.Model.OptionSpec.builder("--config")
                        .type(String.class)
                        .build());
        List<String> arguments =
                new Settings(List.of(flags), environment).arguments(parser.getCommandSpec(), () -> parser);
        parser.parseArgs(arguments.toArray(String[]::new));
        return parser.getCommand();
    }
}
