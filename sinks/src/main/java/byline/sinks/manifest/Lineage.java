package byline.sinks.manifest;

import java.util.List;
import java.util.Optional;

/** What a dataset or a state store was built from. Offsets mean something only within one lineage. */
public record Lineage(List<Topic> topics, Embeddings embeddings) {
    /** An input topic. A topic that is deleted and made again keeps its name and gets a new id. */
    public record Topic(String name, String id) {}

    public Lineage {
        topics = List.copyOf(topics);
    }

    /** Says how this lineage differs from the one that something was {@code built} with, as "was built ...". */
    public Optional<String> differenceFrom(Lineage built) {
        if (!embeddings.equals(built.embeddings)) {
            return Optional.of("was built with " + built.embeddings + ", not " + embeddings);
        }
        if (topics.equals(built.topics)) {
            return Optional.empty();
        }
        if (!names().equals(built.names())) {
            return Optional.of("was built from the topics " + built.names() + ", not " + names());
        }
        Topic other = topics.stream()
                .filter(topic -> !built.topics.contains(topic))
                .findFirst()
                .orElseThrow();
        return Optional.of("was built from another topic named " + other.name()
                + ", which has since been recreated or is on another cluster");
    }

    private List<String> names() {
        return topics.stream().map(Topic::name).toList();
    }
}
