package byline.sinks.simulation;

import byline.sinks.store.StoreException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.Supplier;

/** One program's life: its clock, which may be slow, and its requests, each of which is a step at which it can fail. */
final class Node extends Clock {
    private static final int ATTEMPTS = 3;

    private final String name;
    private final Scheduler scheduler;
    private final Weather weather;
    private final boolean lucky;
    private final long clockLag;
    private boolean dead;
    private boolean unanswered;

    /** A lucky node meets no faults. */
    Node(String name, Scheduler scheduler, Weather weather, boolean lucky) {
        this.name = name;
        this.scheduler = scheduler;
        this.weather = weather;
        this.lucky = lucky;
        this.clockLag = lucky || weather.random.nextBoolean() ? 0 : weather.longDelay();
    }

    boolean isDead() {
        return dead;
    }

    /** Whether the last request had an attempt that may have had its effect, or may still. */
    boolean wentUnanswered() {
        return unanswered;
    }

    void step() {
        if (!dead) {
            scheduler.sleep(strikes(Fault.STALL, "") ? weather.longDelay() : weather.latency());
            dead = strikes(Fault.CRASH, "");
        }
        if (dead) {
            throw new Scheduler.Killed();
        }
    }

    /** Sends a request, and retries as the real stores do. */
    <T> T request(String what, Supplier<T> effect) {
        unanswered = false;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            step();
            if (strikes(Fault.CONFLICT, what) || strikes(Fault.THROTTLED, what)) {
                continue;
            }
            if (strikes(Fault.DELAYED, what)) {
                scheduler.later(weather.longDelay(), () -> arrive("(late) " + what, effect));
            } else if (strikes(Fault.LOST_REPLY, what)) {
                arrive(what, effect);
            } else if (!strikes(Fault.UNAVAILABLE, what)) {
                return arrive(what, effect);
            }
            unanswered = true;
        }
        throw StoreException.passing("cannot " + what, null);
    }

    private <T> T arrive(String what, Supplier<T> effect) {
        scheduler.note(() -> name + ": " + what);
        return effect.get();
    }

    private boolean strikes(Fault fault, String what) {
        boolean strikes = !lucky && weather.strikes(fault);
        if (strikes) {
            scheduler.note(() -> name + ": " + fault + " " + what);
        }
        return strikes;
    }

    @Override
    public Instant instant() {
        return scheduler.now().minusMillis(clockLag);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
