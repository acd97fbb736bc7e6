package byline.topology.replay;

import byline.serdes.check.CheckedEvent;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import byline.topology.block.ScratchFile;
import byline.topology.replay.Segment.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers one reader's events until they fill its share of memory, and then writes them as a run, sorted by block, kind
 * and id, followed by the run's directory of segments. It merges nothing and remembers nothing of earlier runs.
 */
final class RunWriter {
    /** The stretch of the scratch file that holds a run's directory. */
    record Run(ScratchFile file, long start, long end) {}

    private static final int EVENT_OVERHEAD = 130;
    private static final int BLOCK_OVERHEAD = 400;

    private record Item(int kind, Entity entity) implements Comparable<Item> {
        @Override
        public int compareTo(Item other) {
            return kind != other.kind ? kind - other.kind : entity.id().compareTo(other.entity.id());
        }
    }

    private record Gathered(Id block, List<Item> items, List<Origin> origins) {}

    private final ScratchFile file;
    private final long memoryLimit;
    private final long until;
    private final Map<Id, Gathered> blocks = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();
    private long memory;

    /** Events whose stamp's time is {@code until} or later are left out. */
    RunWriter(ScratchFile file, long memoryLimit, long until) {
        this.file = file;
        this.memoryLimit = memoryLimit;
        this.until = until;
    }

    /** Each partition's events come in order, and all to one writer. */
    void add(CheckedEvent event, long timestamp, int partition, long offset) {
        Gathered gathered = blocks.computeIfAbsent(Id.of(event.block()), this::gather);
        Origin origin = origin(gathered, Entity.topicOf(event.kind()).ordinal(), partition);
        Entity entity = Entity.of(event, timestamp, partition, offset);
        origin.time = entity.liftTime(origin.time);
        if (origin.time < until) {
            origin.first = origin.first < 0 ? offset : origin.first;
            origin.last = offset;
            gathered.items.add(new Item(event.kind().ordinal(), entity));
            memory += entity.end() + entity.id().length() + EVENT_OVERHEAD;
        }
        if (memory >= memoryLimit) {
            writeRun();
        }
    }

    /** The runs, in the order in which they were read. */
    List<Run> finish() {
        writeRun();
        file.flush();
        return runs;
    }

    private Gathered gather(Id block) {
        memory += block.length() + BLOCK_OVERHEAD;
        return new Gathered(block, new ArrayList<>(), new ArrayList<>(3));
    }

    private static Origin origin(Gathered gathered, int topic, int partition) {
        for (Origin origin : gathered.origins) {
            if (origin.topic == topic && origin.partition == partition) {
                return origin;
            }
        }
        Origin origin = new Origin(topic, partition);
        gathered.origins.add(origin);
        return origin;
    }

    private void writeRun() {
        List<Gathered> sorted = new ArrayList<>(blocks.values());
        sorted.sort(Comparator.comparing(Gathered::block));
        List<Segment> segments = new ArrayList<>(sorted.size());
        for (Gathered gathered : sorted) {
            segments.add(writeSegment(gathered));
        }
        long start = file.size();
        for (Segment segment : segments) {
            Frames.write(file, segment.block(), segment.write(), false);
        }
        runs.add(new Run(file, start, file.size()));
        blocks.clear();
        memory = 0;
    }

    private Segment writeSegment(Gathered gathered) {
        gathered.items.sort(null);
        Segment segment = new Segment(gathered.block, file, file.size(), new int[Segment.KINDS], gathered.origins);
        List<Item> items = gathered.items;
        for (int i = 0; i < items.size(); i++) {
            Item item = items.get(i);
            long start = file.size();
            boolean repeats = i + 1 < items.size() && item.compareTo(items.get(i + 1)) == 0;
            Frames.write(file, item.entity.id(), item.entity.bytes(), repeats);
            segment.lengths()[item.kind] += (int) (file.size() - start);
        }
        return segment;
    }
}
