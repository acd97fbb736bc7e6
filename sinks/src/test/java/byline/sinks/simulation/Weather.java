package byline.sinks.simulation;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.SplittableRandom;

/** One seed's chances. Each seed leaves some faults out and makes others common, which finds more than an even mix. */
final class Weather {
    static final Duration GRACE = Duration.ofSeconds(5);

    private static final double[] CHANCES = {0, 0.005, 0.03, 0.12};

    final SplittableRandom random;
    final Map<Fault, Long> seen = new EnumMap<>(Fault.class);

    private final Map<Fault, Double> chances = new EnumMap<>(Fault.class);

    Weather(long seed) {
        random = new SplittableRandom(seed);
        for (Fault fault : Fault.values()) {
            chances.put(fault, CHANCES[random.nextInt(CHANCES.length)] / (fault == Fault.CRASH ? 3 : 1));
        }
    }

    boolean strikes(Fault fault) {
        boolean strikes = random.nextDouble() < chances.get(fault);
        if (strikes) {
            seen.merge(fault, 1L, Long::sum);
        }
        return strikes;
    }

    long latency() {
        return random.nextLong(40);
    }

    long longDelay() {
        return random.nextLong(3 * GRACE.toMillis());
    }
}
