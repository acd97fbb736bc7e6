package byline.topology.replay;

import byline.topology.block.Id;
import byline.topology.replay.RunWriter.Run;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Merges the runs' directories, to hand out each block's segments once. Any thread may take the next. */
final class SortedBlocks {
    private static final int DIRECTORY_BUFFERS = 8 << 20;

    private record Head(Segment segment, int order, Run run, Frames rest) {}

    private final PriorityQueue<Head> heads = new PriorityQueue<>(
            Comparator.<Head, Id>comparing(head -> head.segment.block()).thenComparingInt(Head::order));

    SortedBlocks(List<Run> runs) {
        int bufferSize = Math.min(64 << 10, DIRECTORY_BUFFERS / (runs.size() + 1));
        for (int order = 0; order < runs.size(); order++) {
            Run run = runs.get(order);
            advance(order, run, new Frames(run.file(), run.start(), run.end(), bufferSize));
        }
    }

    /** The next block's segments, in the order of their runs, or none at the end. */
    synchronized List<Segment> next() {
        List<Segment> segments = new ArrayList<>();
        while (!heads.isEmpty()
                && (segments.isEmpty()
                        || heads.element()
                                .segment
                                .block()
                                .equals(segments.getFirst().block()))) {
            Head head = heads.remove();
            segments.add(head.segment);
            advance(head.order, head.run, head.rest);
        }
        return segments;
    }

    private void advance(int order, Run run, Frames directory) {
        if (directory.next()) {
            ByteBuffer value = ByteBuffer.wrap(
                    directory.bytes(), directory.valueStart(), directory.valueEnd() - directory.valueStart());
            heads.add(new Head(Segment.read(directory.id().copy(), run.file(), value), order, run, directory));
        }
    }
}
