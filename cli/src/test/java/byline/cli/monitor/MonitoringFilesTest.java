package byline.cli.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the alert rules, the dashboard and docs/monitoring.md to what an instance serves. */
class MonitoringFilesTest {
    private static final Path ALERTS = Path.of("../monitoring/alerts.yaml");
    private static final Path ALERT_TESTS = Path.of("../monitoring/alerts.test.yaml");
    private static final Path DASHBOARD = Path.of("../monitoring/dashboard.json");
    private static final Path DOCS = Path.of("../docs/monitoring.md");
    private static final String BYLINE_METRIC = "\\b(byline_\\w+)";

    private final Scrape scrape = Scrape.of(Reading.beforeStart(0, 0));

    @TempDir
    Path folder;

    @Test
    void everyMetricAndLabelOfTheDashboardExists() throws IOException {
        assertThat(queries()).isNotEmpty().allSatisfy(query -> {
            List<String> metrics = find("(\\w+)\\{application=\"\\$application\"", query);
            assertThat(metrics).as(query).hasSize(1);
            assertThat(scrape.series(metrics.get(0))).as(query).isNotEmpty();
            for (String label : find("by \\((?!instance)(\\w+)", query)) {
                assertThat(scrape.series(metrics.get(0))).as(query).allMatch(series -> series.contains(label + "="));
            }
        });
        assertSelectorsMatch(String.join("\n", queries()));
        assertServed(Files.readString(DASHBOARD));
    }

    @Test
    void everyMetricAndLabelOfTheAlertsExists() throws IOException {
        assertServed(Files.readString(ALERTS));
        assertSelectorsMatch(Files.readString(ALERTS));
    }

    @Test
    void theDocsNameEveryMetricAndAlertAndNoOthers() throws IOException {
        String docs = Files.readString(DOCS);
        assertThat(find(BYLINE_METRIC, docs)).hasSameElementsAs(find(BYLINE_METRIC, scrape.text()));
        assertThat(find("`(Byline[A-Z]\\w+)", docs)).hasSameElementsAs(find("alert: (\\w+)", Files.readString(ALERTS)));
    }

    @Test
    @Tag("outside")
    void promtoolAcceptsTheRulesAndEachPassesItsTests() throws Exception {
        promtool("check", "rules", "--lint-fatal", ALERTS.toString());
        promtool("test", "rules", ALERT_TESTS.toString());
        assertThat(find("- alertname: (\\w+)", Files.readString(ALERT_TESTS)))
                .hasSameElementsAs(find("alert: (\\w+)", Files.readString(ALERTS)));
    }

    @Test
    @Tag("outside")
    void promtoolParsesEveryQueryOfTheDashboard() throws Exception {
        var rules = queries().stream()
                .map(query -> Map.of("record", "panel", "expr", query.replaceAll("\\$__\\w+", "5m")))
                .toList();
        Path file = folder.resolve("queries.json");
        new ObjectMapper()
                .writeValue(file.toFile(), Map.of("groups", List.of(Map.of("name", "panels", "rules", rules))));

        assertThat(promtool("check", "rules", "--lint=none", file.toString())).contains(rules.size() + " rules found");
    }

    @Test
    @Tag("outside")
    void promtoolFindsNoFaultInBylinesMetrics() throws Exception {
        Path file = Files.write(
                folder.resolve("metrics"),
                scrape.text().lines().filter(line -> line.contains("byline_")).toList());

        assertThat(Program.run(new ProcessBuilder("promtool", "check", "metrics").redirectInput(file.toFile()), folder)
                        .err())
                .isEmpty();
    }

    private void assertServed(String text) {
        assertThat(find(BYLINE_METRIC, text)).isNotEmpty().isSubsetOf(find(BYLINE_METRIC, scrape.text()));
    }

    /** Prometheus adds the job, and the application is a variable. */
    private void assertSelectorsMatch(String text) {
        assertThat(Pattern.compile("(\\w+)\\{(?:application=\"[^\"]+\", )?(?!job|application)(\\w+)[=!~]+\"([^\"]+)\"")
                        .matcher(text)
                        .results())
                .isNotEmpty()
                .allSatisfy(selector -> {
                    for (String value : selector.group(3).split("\\|", -1)) {
                        assertThat(String.join("\n", scrape.series(selector.group(1))))
                                .contains(selector.group(2) + "=\"" + value + "\"");
                    }
                });
    }

    private String promtool(String... args) throws Exception {
        return Program.run(
                        new ProcessBuilder(Stream.concat(Stream.of("promtool"), Stream.of(args))
                                .toList()),
                        folder)
                .out();
    }

    private static List<String> queries() throws IOException {
        return new ObjectMapper().readTree(DASHBOARD.toFile()).findValuesAsText("expr");
    }

    private static List<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
