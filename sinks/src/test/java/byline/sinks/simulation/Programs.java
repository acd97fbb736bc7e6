package byline.sinks.simulation;

import byline.sinks.commit.BlockCommitter;
import byline.sinks.commit.BlockSweeper;
import byline.sinks.commit.BundleSweeper;
import byline.sinks.commit.Commits;
import byline.sinks.commit.Outcome;
import byline.sinks.commit.RootCommitter;
import byline.sinks.manifest.ManifestException;
import byline.sinks.simulation.History.Position;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.UnfinishedWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * The drivers of the real commit, root and clean-up code. Kafka is reduced to what it guarantees: only a task's latest
 * owner can record progress, while earlier owners run on unaware.
 */
final class Programs {
    static final BundleSweeper.Listener DEAF = new BundleSweeper.Listener() {
        @Override
        public void swept(String dataset, BlockSweeper.Garbage garbage) {}

        @Override
        public void discarded(UnfinishedWrite write) {}

        @Override
        public void leftAlone(String reason, boolean faulty) {}
    };

    private record PublishedEvent(String dataset, boolean hasSignatures) {}

    private final List<History> blocks;
    private final Verifier verifier;
    private final SplittableRandom random;

    private final Map<History, Position> clean = new HashMap<>();
    private final List<PublishedEvent> publishedTopic = new ArrayList<>();
    private int rootOffset;
    private Node blockOwner;
    private Node rootOwner;

    Programs(List<History> blocks, Verifier verifier, SplittableRandom random) {
        this.blocks = blocks;
        this.verifier = verifier;
        this.random = random;
    }

    /** Takes the blocks over, and publishes until none is dirty or it finds that it was replaced. */
    void run(Node node, ObjectStore store) {
        blockOwner = node;
        BlockCommitter committer = committer(node, store, false);
        Map<History, Position> read = new HashMap<>(clean);
        for (List<History> dirty = dirty(); !dirty.isEmpty(); dirty = dirty()) {
            History block = dirty.get(random.nextInt(dirty.size()));
            Position at = readOn(read.getOrDefault(block, Position.START), block.end());
            read.put(block, at);
            Outcome outcome = at.equals(Position.START) ? null : publish(committer, block, at);
            if (!node.equals(blockOwner)) {
                return;
            }
            if (outcome instanceof Outcome.Published published) {
                clean.put(block, at);
                publishedTopic.add(new PublishedEvent(
                        block.dataset, published.current().manifest().hasSignatures()));
                sweepAtTimes(node, store, block);
            }
        }
    }

    private List<History> dirty() {
        return blocks.stream()
                .filter(block -> !block.end().equals(clean.getOrDefault(block, Position.START)))
                .toList();
    }

    /** Each topic is read at its own pace, so two writers can each be ahead of the other. */
    private Position readOn(Position from, Position end) {
        return random.nextBoolean()
                ? end
                : new Position(
                        random.nextInt(from.signatures(), end.signatures() + 1),
                        random.nextInt(from.seeds(), end.seeds() + 1));
    }

    private void sweepAtTimes(Node node, ObjectStore store, History block) {
        try {
            if (random.nextInt(3) == 0) {
                new BlockSweeper(store, Weather.GRACE, node).sweep(block.dataset);
            }
        } catch (ManifestException e) {
            throw new AssertionError(e);
        } catch (StoreException _) {
            // The next sweep will do.
        }
    }

    /** Takes over the stage that turns published events into the root manifest. */
    void rootStage(Node node, ObjectStore store) {
        rootOwner = node;
        while (node.equals(rootOwner) && rootOffset < publishedTopic.size()) {
            int end = publishedTopic.size();
            Map<String, Boolean> changes = new TreeMap<>();
            publishedTopic.subList(rootOffset, end).forEach(event -> changes.put(event.dataset, event.hasSignatures));
            try {
                new RootCommitter(store, Runnable::run).update(changes);
                rootOffset = node.equals(rootOwner) ? end : rootOffset;
            } catch (StoreException _) {
                // The same events come again.
            }
        }
    }

    /** Publishes the topics as they are at its start. Nobody starts it again if it dies or gives up. */
    void replay(Node node, ObjectStore store) {
        BlockCommitter committer = committer(node, store, true);
        List<Position> ends = blocks.stream().map(History::end).toList();
        Map<String, Boolean> changes = new TreeMap<>();
        for (int i = 0; i < blocks.size(); i++) {
            History block = blocks.get(i);
            Outcome outcome = ends.get(i).equals(Position.START) ? null : publish(committer, block, ends.get(i));
            if (outcome instanceof Outcome.Published published) {
                changes.put(block.dataset, published.current().manifest().hasSignatures());
            }
        }
        new RootCommitter(store, Runnable::run).update(changes);
    }

    void gc(Node node, ObjectStore store) {
        new BundleSweeper(store, Weather.GRACE, node, false, DEAF).sweep(Runnable::run);
    }

    private BlockCommitter committer(Node node, ObjectStore store, boolean repair) {
        return new BlockCommitter(
                store, new BlockCommitter.Policy(History.LINEAGE, Weather.GRACE, null, repair), node, random::nextLong);
    }

    private Outcome publish(BlockCommitter committer, History block, Position at) {
        try {
            Outcome outcome = Commits.await(committer.publish(block.at(at)));
            if (outcome instanceof Outcome.Published published) {
                verifier.reported(block, at, published);
            }
            return outcome;
        } catch (StoreException _) {
            return new Outcome.Undecided();
        }
    }
}
