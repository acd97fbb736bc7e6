package byline.sinks.simulation;

import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** One seed's story: events arrive and programs start at random, then all comes to rest and is checked. */
final class Simulation {
    private static final int HAPPENINGS = 30;

    private final Scheduler scheduler;
    private final Weather weather;
    private final SplittableRandom random;
    private final Server server;
    private final List<History> blocks;
    private final Verifier verifier;
    private final Programs programs;
    private int nodes;

    Simulation(long seed, boolean tracing) {
        scheduler = new Scheduler(tracing);
        weather = new Weather(seed);
        random = weather.random;
        server = new Server(scheduler);
        blocks = IntStream.range(0, random.nextInt(1, 4))
                .mapToObj(block -> new History("b" + block))
                .toList();
        verifier = new Verifier(server, scheduler, blocks);
        programs = new Programs(blocks, verifier, random);
    }

    /** Returns how often each fault struck. */
    Map<Fault, Long> run() {
        long time = 0;
        for (int i = 0; i < HAPPENINGS; i++) {
            time += random.nextInt(8) == 0 ? weather.longDelay() / 2 : random.nextLong(300);
            scheduler.later(time, this::happen);
        }
        // The last owners finish while stalled processes and delayed requests are still about.
        scheduler.later(
                time,
                () -> start("last run", true, (node, store) -> {
                    programs.run(node, store);
                    programs.rootStage(node, store);
                }));
        scheduler.runToEnd();
        blocks.forEach(verifier::checkAtRest);

        start("last replay and gc", true, (node, store) -> {
            programs.replay(node, store);
            scheduler.sleep(Weather.GRACE.toMillis() + 1);
            programs.gc(node, store);
        });
        scheduler.runToEnd();
        blocks.forEach(verifier::checkAtRest);
        blocks.forEach(verifier::checkTidy);
        return weather.seen;
    }

    List<String> trace() {
        return scheduler.trace();
    }

    private void happen() {
        History block = blocks.get(random.nextInt(blocks.size()));
        int dice = random.nextInt(100);
        if (dice < 50) {
            block.append(random.nextInt(3) / 2, random.nextInt(4) * random.nextInt(1, 3) / 2);
        }
        if (dice >= 15 && dice < 55) {
            start("run", false, programs::run);
        } else if (dice >= 55 && dice < 75) {
            start("root", false, programs::rootStage);
        } else if (dice >= 75 && dice < 85) {
            start("replay", false, programs::replay);
        } else if (dice >= 85 && dice < 98) {
            start("gc", false, programs::gc);
        } else if (dice >= 98) {
            verifier.loseAFile(block, random.nextInt(100));
        }
    }

    private void start(String name, boolean lucky, BiConsumer<Node, ObjectStore> program) {
        Node node = new Node(name + " " + ++nodes, scheduler, weather, lucky);
        scheduler.start(() -> {
            try {
                program.accept(node, new SimulatedStore(server, node));
            } catch (StoreException e) {
                if (lucky || !e.isPassing()) {
                    throw e;
                }
            }
        });
    }
}
