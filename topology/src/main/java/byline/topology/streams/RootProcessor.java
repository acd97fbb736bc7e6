package byline.topology.streams;

import byline.sinks.commit.Commits;
import byline.sinks.store.StoreException;
import byline.topology.state.DamagedStateException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** The one task that writes the root manifest. Changed names wait in its store, and it writes no more often than that is worth. */
final class RootProcessor implements Processor<RoutedKey, byte[], Void, Void> {
    private static final int NAMES_PER_UPDATE = 250_000;
    private static final int FORGOTTEN_PER_TICK = 10_000;
    /** GCS takes one write a second to a name. */
    private static final long MIN_REST_MILLIS = 1_100;

    private static final long MAX_REST_MILLIS = 300_000;
    private static final int REST_PER_COST = 4;
    /** Sorts after every dataset's name. A scan that does not reach it was cut short. */
    private static final Bytes END = Bytes.wrap(new byte[] {(byte) 0xff});

    private record Update(long startedAt, CompletableFuture<Void> done) {}

    private final Wiring wiring;
    private final Set<Integer> finishedTasks = new HashSet<>();
    /** The names in the update in flight, or just done, that have not changed again since. */
    private final Map<String, Boolean> updating = new HashMap<>();

    private KeyValueStore<Bytes, byte[]> waiting;
    private @Nullable Update update;
    /** Starts true, so that a missing root manifest is written even if no name changes. */
    private boolean pending = true;

    private long restUntil;

    RootProcessor(Wiring wiring) {
        this.wiring = wiring;
    }

    @Override
    public void init(ProcessorContext<Void, Void> context) {
        waiting = context.getStateStore(BlockTopology.UNLISTED);
        context.schedule(Pace.TICK, PunctuationType.WALL_CLOCK_TIME, this::tick);
    }

    @Override
    public void process(Record<RoutedKey, byte[]> record) {
        Listing listing = Listing.read(record.key().present(), record.value());
        if (listing instanceof Listing.Dataset dataset) {
            waiting.put(Bytes.wrap(record.key().present()), record.value());
            updating.remove(dataset.name());
            pending = true;
        } else if (listing instanceof Listing.Finished finished
                && finished.runId() == wiring.pace().runId()) {
            finishedTasks.add(finished.task());
        }
    }

    @Override
    public void close() {
        wiring.health().trouble(Work.PUBLISHING).clear();
    }

    private void tick(long now) {
        boolean once = wiring.pace().isOnce();
        if (once && finishedTasks.size() < wiring.tasks()) {
            return;
        }
        if (update != null) {
            if (update.done.isDone()) {
                settle(update, now);
            }
        } else if (!updating.isEmpty()) {
            forgetSome();
        } else if (pending && wiring.settings().rootManifest()) {
            if (now >= restUntil) {
                start(now);
            }
        } else if (once) {
            wiring.pace().finished().complete(null);
        }
    }

    private void start(long now) {
        waiting.putIfAbsent(END, new byte[0]);
        try (KeyValueIterator<Bytes, byte[]> names = waiting.all()) {
            while (pending && updating.size() < NAMES_PER_UPDATE) {
                if (!names.hasNext()) {
                    throw new DamagedStateException("the datasets that wait for the root manifest cannot all be read");
                }
                KeyValue<Bytes, byte[]> entry = names.next();
                if (entry.key.equals(END)) {
                    pending = false;
                } else if (Listing.read(entry.key.get(), entry.value) instanceof Listing.Dataset dataset) {
                    updating.put(dataset.name(), dataset.listed());
                }
            }
        }
        Map<String, Boolean> expected = new HashMap<>(updating);
        Writers writers = wiring.writers();
        update = new Update(
                now, CompletableFuture.runAsync(() -> writers.root().update(expected), writers.rootWriter()));
    }

    private void settle(Update finished, long now) {
        update = null;
        restUntil = now + MIN_REST_MILLIS;
        try {
            Commits.await(finished.done);
            wiring.health().trouble(Work.PUBLISHING).clear();
            if (!wiring.pace().isOnce()) {
                restUntil += Math.min(REST_PER_COST * (now - finished.startedAt), MAX_REST_MILLIS);
            }
        } catch (StoreException e) {
            if (wiring.pace().isOnce() && !e.isPassing()) {
                throw e;
            }
            wiring.health().trouble(Work.PUBLISHING).report(e.getMessage());
            updating.clear();
            pending = true;
        }
    }

    private void forgetSome() {
        var names = updating.keySet().iterator();
        for (int count = 0; count < FORGOTTEN_PER_TICK && names.hasNext(); count++) {
            waiting.put(Bytes.wrap(names.next().getBytes(StandardCharsets.UTF_8)), null);
            names.remove();
        }
    }
}
