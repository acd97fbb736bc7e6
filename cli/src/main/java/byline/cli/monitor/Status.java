package byline.cli.monitor;

import byline.cli.monitor.Reading.Phase;
import byline.topology.publish.Activity;
import byline.topology.publish.Activity.Count;
import byline.topology.publish.SlowestBlocks;
import java.time.Duration;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that the status page shows, which it fetches as JSON. */
record Status(
        Instance instance,
        long at,
        Phase phase,
        boolean ready,
        List<String> troubles,
        int tasks,
        long lag,
        long dirtyBlocks,
        Duration oldestUnpublished,
        long datasets,
        long signatures,
        Map<Count, Long> counts,
        List<Cause> withheld,
        List<Cause> deadLetters,
        List<SlowestBlocks.Refresh> slowest,
        List<Timeline.Point> timeline) {
    record Cause(String text, long count) {}

    static Status of(Instance instance, Reading reading, Timeline timeline) {
        Activity activity = reading.activity();
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        for (Count count : Count.values()) {
            counts.put(count, activity.get(count));
        }
        return new Status(
                instance,
                reading.at(),
                reading.phase(),
                reading.isReady(),
                List.copyOf(reading.troubles().values()),
                reading.tasks(),
                reading.lag(),
                reading.dirtyBlocks(),
                reading.oldestUnpublished(),
                reading.totals().datasets(),
                reading.totals().signatures(),
                counts,
                commonestFirst(reading.totals().withheld().entrySet().stream()
                        .map(rows -> new Cause(rows.getKey().explanation(), rows.getValue()))),
                commonestFirst(activity.brokenRules().entrySet().stream()
                        .map(rule -> new Cause(rule.getKey(), rule.getValue()))),
                activity.slowest().asOf(reading.at()),
                timeline.points());
    }

    private static List<Cause> commonestFirst(Stream<Cause> causes) {
        return causes.sorted(Comparator.comparingLong(Cause::count).reversed().thenComparing(Cause::text))
                .toList();
    }
}
