package byline.cli.publish;

import byline.sinks.manifest.Withheld;
import byline.topology.block.Totals;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a {@code run} or a {@code replay} did, and what its datasets now hold.
 *
 * @param datasetsWritten how many generations were committed
 * @param withheld rows by reason, as manifests name them
 */
public record Summary(
        String output,
        long events,
        long losingEvents,
        long datasets,
        long emptyDatasets,
        long datasetsWritten,
        long signatures,
        long objectsWritten,
        long bytesWritten,
        Map<String, Long> withheld,
        long deadLetters,
        Map<String, Long> deadLetterRules,
        Duration time) {
    private static final int RULES_SHOWN = 5;

    static Summary of(String output, Activity activity, Totals totals, Duration time) {
        Map<String, Long> withheld = new LinkedHashMap<>();
        totals.withheld().forEach((reason, count) -> withheld.put(reason.key(), count));
        return new Summary(
                output,
                activity.get(Count.EVENTS),
                activity.get(Count.LOSING_EVENTS),
                totals.datasets(),
                totals.emptyDatasets(),
                activity.get(Count.COMMITS),
                totals.signatures(),
                activity.get(Count.OBJECTS_WRITTEN),
                activity.get(Count.BYTES_WRITTEN),
                withheld,
                activity.get(Count.DEAD_LETTERS),
                activity.brokenRules(),
                time);
    }

    public String text() {
        List<String> lines = new ArrayList<>();
        lines.add(line("output", "%s", output));
        lines.add(line("events", "%,d, of which %,d lost to a higher version or a later event", events, losingEvents));
        lines.add(line("datasets", "%,d with %,d signatures; %,d are empty", datasets, signatures, emptyDatasets));
        lines.add(line(
                "written",
                "%,d generations, %,d objects, %,.1f MB",
                datasetsWritten,
                objectsWritten,
                bytesWritten / 1e6));
        lines.add(line(
                "withheld",
                "%,d rows",
                withheld.values().stream().mapToLong(Long::longValue).sum()));
        for (Withheld reason : Withheld.values()) {
            if (withheld.containsKey(reason.key())) {
                lines.add(line("", "%,d %s", withheld.get(reason.key()), reason.explanation()));
            }
        }
        lines.add(line("dead letters", "%,d", deadLetters));
        deadLetterRules.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(RULES_SHOWN)
                .forEach(rule -> lines.add(line("", "%,d: %s", rule.getValue(), rule.getKey())));
        lines.add(line("time", "%.1f s", time.toMillis() / 1e3));
        if (datasets > 0 && signatures == 0 && withheld.containsKey(Withheld.SIGNATURES_WITHOUT_PAPER.key())) {
            lines.add("The datasets are empty because the signatures' papers are missing. Send each paper to the blocks"
                    + " that cite it, and the signatures will be published.");
        }
        return String.join(System.lineSeparator(), lines);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for this one method.
    private static String line(String label, String format, Object... values) {
        return String.format(Locale.ROOT, "%-14s", label) + String.format(Locale.ROOT, format, values);
    }
}
