package byline.cli.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;

/** The text of {@code /metrics}. */
record Scrape(String text) {
    static final Instance INSTANCE = new Instance("live", "s3://bundles/live", Duration.ofSeconds(30));

    static Scrape of(Reading reading) {
        return new Scrape(new Metrics(INSTANCE).scrape(reading));
    }

    List<String> series() {
        return text.lines().filter(line -> !line.startsWith("#")).toList();
    }

    List<String> series(String metric) {
        return series().stream().filter(line -> line.startsWith(metric + "{")).toList();
    }

    /** Of the one series whose labels hold these texts. */
    double value(String metric, String... labels) {
        List<String> found = series(metric).stream()
                .filter(line -> List.of(labels).stream().allMatch(line::contains))
                .toList();
        assertThat(found).as(metric).hasSize(1);
        return Double.parseDouble(found.get(0).replaceAll(".* ", ""));
    }
}
