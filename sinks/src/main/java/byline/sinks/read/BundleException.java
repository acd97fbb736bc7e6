package byline.sinks.read;

import java.util.List;

/** A file is missing, damaged or against the contract. The message is its first fault, in one line. */
public final class BundleException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Fault> faults;

    public BundleException(List<Fault> faults) {
        super(faults.getFirst() + (faults.size() == 1 ? "" : " (and more: byline validate lists them)"));
        this.faults = List.copyOf(faults);
    }

    public BundleException(Fault fault) {
        this(List.of(fault));
    }

    public BundleException(String file, String problem) {
        this(new Fault(file, problem));
    }

    public List<Fault> faults() {
        return faults;
    }
}
