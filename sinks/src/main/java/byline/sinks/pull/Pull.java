package byline.sinks.pull;

import byline.sinks.read.Bundle;
import byline.sinks.read.BundleException;
import byline.sinks.read.Dataset;
import byline.sinks.read.Fault;
import byline.sinks.read.Workers;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** One pull of a bundle into a local folder. */
public final class Pull {
    /**
     * How far a pull has come.
     *
     * @param unchanged those of the datasets whose earlier copy was left as it was
     * @param emptyBlocks live blocks with nothing to publish, which get no copy
     * @param unlabelled signatures in the changed datasets that the answer key lacks
     */
    public record Totals(
            long datasets, long unchanged, long emptyBlocks, long filesFetched, long bytesFetched, long unlabelled) {}

    private final Bundle bundle;
    private final PullOptions options;
    private final Clock clock;
    private final Tally tally = new Tally();
    private final LongAdder emptyBlocks = new LongAdder();

    public Pull(Bundle bundle, PullOptions options, Clock clock) {
        this.bundle = bundle;
        this.options = options;
        this.clock = clock;
    }

    /** Any thread may ask. */
    public Totals totals() {
        return new Totals(
                tally.datasets.sum(),
                tally.unchanged.sum(),
                emptyBlocks.sum(),
                tally.files.sum(),
                tally.bytes.sum(),
                tally.unlabelled.sum());
    }

    /** Pulls, and then passes on the copies in the order of their names, while no other pull can change them. */
    public void run(Consumer<Copy> copies) {
        Extras extras = Extras.check(options, clock, tally);
        try (Destination destination = Destination.lock(options.to(), bundle.root())) {
            if (options.merge() == null) {
                Workers.<Bundle.Member>forEach(
                        bundle.threads(),
                        each -> bundle.forEachMember(options.blocks(), each),
                        member -> member.read().ifPresent(dataset -> copy(dataset, destination, extras)));
            } else {
                merge(options.merge(), destination, extras);
            }
            if (tally.datasets.sum() + emptyBlocks.sum() == 0) {
                throw bundle.noDataset();
            }
            boolean whole = options.blocks().isEmpty() && options.merge() == null;
            destination.commit(options.format(), whole ? bundle.root().location("") + "/" : null);
            destination.forEachPulled(copies);
        }
    }

    private void copy(Dataset dataset, Destination destination, Extras extras) {
        if (!PullOptions.isFolderName(dataset.name())) {
            throw new BundleException(
                    dataset.manifestLocation(), "its name " + Fault.quote(dataset.name()) + " cannot name a folder");
        }
        if (dataset.isEmptyBlock() || !new DatasetCopy(destination.stage(dataset.name()), extras).make(dataset)) {
            destination.drop(dataset.name());
            emptyBlocks.increment();
        }
    }

    private void merge(String name, Destination destination, Extras extras) {
        List<Bundle.Member> members = new ArrayList<>();
        bundle.forEachMember(options.blocks(), members::add);
        members.sort(Comparator.comparing(Bundle.Member::name));
        emptyBlocks.add(new Merge(destination.stage(name), extras).make(bundle, members));
    }
}
