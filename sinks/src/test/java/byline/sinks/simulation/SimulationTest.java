package byline.sinks.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** {@code -Dseeds} sets how many seeds run, and {@code -Dseeds.first} where they start. */
class SimulationTest {
    private static final long FIRST = Long.getLong("seeds.first", 0);
    private static final long SEEDS = Long.getLong("seeds", 400);

    @Test
    void noFaultOrInterleavingBreaksAnInvariant() {
        SortedMap<Long, AssertionError> failures = new ConcurrentSkipListMap<>();
        Map<Fault, Long> faults = new ConcurrentSkipListMap<>();
        LongStream.range(FIRST, FIRST + SEEDS).parallel().forEach(seed -> {
            try {
                new Simulation(seed, false).run().forEach((fault, count) -> faults.merge(fault, count, Long::sum));
            } catch (AssertionError e) {
                failures.put(seed, e);
            }
        });

        if (!failures.isEmpty()) {
            long seed = failures.firstKey();
            Simulation again = new Simulation(seed, true);
            Throwable failure = catchThrowable(again::run);
            again.trace().forEach(System.out::println);
            throw new AssertionError(
                    failures.size() + " of " + SEEDS + " seeds failed. Seed " + seed + ": "
                            + failures.get(seed).getMessage(),
                    failure);
        }
        System.out.println(SEEDS + " seeds passed, with these faults: " + faults);
    }

    @Test
    void theFirstSeedsMeetEveryFault() {
        assertThat(LongStream.range(0, 10).boxed().flatMap(seed -> new Simulation(seed, false).run().keySet().stream()))
                .contains(Fault.values());
    }

    @Test
    void aSeedAlwaysTellsTheSameStory() {
        assertThat(story(1)).hasSizeGreaterThan(50).isEqualTo(story(1)).isNotEqualTo(story(2));
    }

    private static List<String> story(long seed) {
        Simulation simulation = new Simulation(seed, true);
        simulation.run();
        return simulation.trace();
    }
}
