package byline.sinks.validate;

import byline.sinks.read.BundleException;
import byline.sinks.read.Fault;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a validation has found so far. Faults are passed on, one at a time, and never kept. */
public final class Findings {
    /**
     * The totals.
     *
     * @param notes things that are allowed but worth knowing, each with the number of datasets that it concerns
     */
    public record Summary(long faults, long datasets, long files, long bytes, long rows, Map<String, Long> notes) {}

    private final Consumer<Fault> listener;
    private final Map<String, Long> notes = new TreeMap<>();
    private long faults;
    private long datasets;
    private long files;
    private long bytes;
    private long rows;

    public Findings(Consumer<Fault> listener) {
        this.listener = listener;
    }

    public synchronized Summary summary() {
        return new Summary(faults, datasets, files, bytes, rows, new TreeMap<>(notes));
    }

    synchronized void add(Fault fault) {
        faults++;
        listener.accept(fault);
    }

    void add(String file, String problem) {
        add(new Fault(file, problem));
    }

    synchronized void note(String note) {
        notes.merge(note, 1L, Long::sum);
    }

    synchronized void countDataset() {
        datasets++;
    }

    synchronized void countFile(long size) {
        files++;
        bytes += size;
    }

    synchronized void countRows(long count) {
        rows += count;
    }

    /** Runs a check that may end at a fault, and returns whether it got through. */
    boolean attempt(Runnable check) {
        try {
            check.run();
            return true;
        } catch (BundleException e) {
            e.faults().forEach(this::add);
            return false;
        }
    }

    /** Reports a manifest's field unless it has the wanted value. */
    void expect(String file, String field, @Nullable Object found, Object wanted) {
        if (!wanted.equals(found)) {
            add(file, field + " is " + Fault.quote(found) + ", not " + Fault.quote(wanted));
        }
    }

    /** Reports an object unless it has exactly the wanted fields. */
    void expectFields(String file, String object, Collection<String> found, Collection<String> wanted) {
        if (!found.containsAll(wanted) || !wanted.containsAll(found)) {
            add(file, object + " must have exactly " + new TreeSet<>(wanted) + ", and has " + new TreeSet<>(found));
        }
    }
}
