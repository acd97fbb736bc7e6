package byline.topology.cluster;

import byline.serdes.EventType;
import java.util.List;

/** The names of an application's topics. */
public record Topics(String signatures, String papers, String seedChanges, String published, String deadLetters) {
    /** The usual names: inputs after the prefix, outputs after the application. */
    public static Topics named(String prefix, String applicationId) {
        return new Topics(
                prefix + "signatures",
                prefix + "papers",
                prefix + "seed-changes",
                applicationId + ".published",
                applicationId + ".dead-letters");
    }

    /** The input topics, in the order of {@link EventType}. */
    public List<String> inputs() {
        return List.of(signatures, papers, seedChanges);
    }

    public String input(EventType type) {
        return inputs().get(type.ordinal());
    }
}
