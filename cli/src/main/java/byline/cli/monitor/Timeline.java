package byline.cli.monitor;

import byline.topology.publish.Activity.Count;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last quarter of an hour, for the status page's charts. */
final class Timeline {
    static final Duration STEP = Duration.ofSeconds(2);
    static final int POINTS = 450;

    /** {@code events} and {@code commits} count from the instance's start. */
    record Point(long at, long events, long commits, long lag, Duration oldestUnpublished) {}

    private final Deque<Point> points = new ArrayDeque<>();

    synchronized void add(Reading reading) {
        if (points.size() == POINTS) {
            points.removeFirst();
        }
        points.addLast(new Point(
                reading.at(),
                reading.activity().get(Count.EVENTS),
                reading.activity().get(Count.COMMITS),
                reading.lag(),
                reading.oldestUnpublished()));
    }

    /** The oldest comes first. */
    synchronized List<Point> points() {
        return List.copyOf(points);
    }
}
