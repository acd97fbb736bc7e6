package byline.cli.bundle;

import static byline.cli.console.Counts.count;

import byline.cli.console.Invocation;
import byline.cli.console.Progress;
import byline.cli.options.JsonOption;
import byline.sinks.commit.BlockSweeper.Garbage;
import byline.sinks.commit.BundleSweeper;
import byline.sinks.manifest.BundleIdentity;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.ObjectStores;
import byline.sinks.store.StoreException;
import byline.sinks.store.StoreThreads;
import byline.sinks.store.StoredObject;
import byline.sinks.store.UnfinishedWrite;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The {@code gc} command. */
@Command(name = "gc")
public final class GcCommand implements Callable<Integer> {
    private static final int THREADS = 32;

    private record Result(boolean dryRun, long datasets, long files, long unfinishedWrites, long leftAlone) {}

    @ParentCommand
    private Invocation invocation;

    @Parameters(paramLabel = "URI", description = "The bundle's root.")
    private String uri;

    @Option(
            names = "--grace",
            paramLabel = "TIME",
            defaultValue = "1h",
            description = "How long a retired file stays for its readers. Default: ${DEFAULT-VALUE}.")
    private Duration grace;

    @Option(names = "--dry-run", description = "List what would go, and remove nothing.")
    private boolean dryRun;

    @Mixin
    private JsonOption json;

    @Override
    public Integer call() {
        Tally tally = new Tally();
        ExecutorService threads = StoreThreads.pool("sweep", THREADS);
        try (ObjectStore store = ObjectStores.open(uri, invocation.environment())) {
            Progress progress = invocation.progress(() -> describe(tally.result()));
            try (progress) {
                new BundleSweeper(store, grace, Clock.systemUTC(), dryRun, tally).sweep(threads);
            }
            if (tally.isEmpty() && !isClaimed(store)) {
                throw StoreException.lasting(store.uri("") + " holds no datasets: give the root of a bundle", null);
            }
        } finally {
            threads.shutdown();
        }
        json.print(tally.result(), describe(tally.result()));
        return tally.status();
    }

    private static boolean isClaimed(ObjectStore store) {
        Optional<StoredObject> identity = store.open(BundleIdentity.PATH);
        identity.ifPresent(StoredObject::close);
        return identity.isPresent();
    }

    private static String describe(Result result) {
        return (result.dryRun() ? "would remove " : "removed ") + count(result.files(), "file") + " and "
                + count(result.unfinishedWrites(), "unfinished write") + " from " + count(result.datasets(), "dataset")
                + (result.leftAlone() == 0 ? "" : "; left " + result.leftAlone() + " alone");
    }

    /** Counts, and prints the paths of a dry run as they come. */
    private final class Tally implements BundleSweeper.Listener {
        private long datasets;
        private long files;
        private long unfinishedWrites;
        private long leftAlone;
        private boolean faults;

        @Override
        public synchronized void swept(String dataset, Garbage garbage) {
            datasets++;
            files += garbage.paths().size();
            garbage.paths().forEach(this::show);
        }

        @Override
        public synchronized void discarded(UnfinishedWrite write) {
            unfinishedWrites++;
            show(write.path() + " (unfinished)");
        }

        @Override
        public synchronized void leftAlone(String reason, boolean faulty) {
            leftAlone++;
            faults |= faulty;
            invocation.err().println("byline: left alone: " + reason);
        }

        private void show(String path) {
            if (dryRun && !json.requested()) {
                invocation.out().println(path);
            }
        }

        synchronized Result result() {
            return new Result(dryRun, datasets, files, unfinishedWrites, leftAlone);
        }

        synchronized boolean isEmpty() {
            return datasets + leftAlone + unfinishedWrites == 0;
        }

        synchronized int status() {
            return faults ? 1 : 0;
        }
    }
}
