package byline.sinks.pull;

import byline.sinks.read.OpenFile;
import java.util.concurrent.atomic.LongAdder;

/** The running counts of a pull. */
final class Tally {
    final LongAdder datasets = new LongAdder();
    final LongAdder unchanged = new LongAdder();
    final LongAdder files = new LongAdder();
    final LongAdder bytes = new LongAdder();
    final LongAdder unlabelled = new LongAdder();

    OpenFile fetched(OpenFile file) {
        files.increment();
        bytes.add(file.size());
        return file;
    }
}
