package byline.cli.options;

import static java.util.Objects.requireNonNullElse;

import byline.cli.console.Invocation;
import byline.cli.console.UsageException;
import byline.topology.cluster.Topics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** The names of the application and its topics. */
public final class TopicOptions {
    @ParentCommand
    private Invocation invocation;

    @Option(
            names = "--topic-prefix",
            paramLabel = "PREFIX",
            description = "What the input topics' names start with. Default: byline. (with the dot).")
    private String prefix = "byline.";

    @Option(
            names = "--application-id",
            paramLabel = "ID",
            description = "Names the application and its own topics. Default: the prefix without its dot.")
    private @Nullable String applicationId;

    @Option(names = "--signatures-topic", paramLabel = "NAME", description = "Default: PREFIXsignatures.")
    private @Nullable String signatures;

    @Option(names = "--papers-topic", paramLabel = "NAME", description = "Default: PREFIXpapers.")
    private @Nullable String papers;

    @Option(names = "--seed-changes-topic", paramLabel = "NAME", description = "Default: PREFIXseed-changes.")
    private @Nullable String seedChanges;

    @Option(names = "--published-topic", paramLabel = "NAME", description = "Default: ID.published.")
    private @Nullable String published;

    @Option(names = "--dead-letters-topic", paramLabel = "NAME", description = "Default: ID.dead-letters.")
    private @Nullable String deadLetters;

    public Topics topics() {
        Topics usual = Topics.named(prefix, applicationId());
        var topics = new Topics(
                requireNonNullElse(signatures, usual.signatures()),
                requireNonNullElse(papers, usual.papers()),
                requireNonNullElse(seedChanges, usual.seedChanges()),
                requireNonNullElse(published, usual.published()),
                requireNonNullElse(deadLetters, usual.deadLetters()));
        Set<String> seen = new HashSet<>();
        for (String name : List.of(
                topics.signatures(), topics.papers(), topics.seedChanges(), topics.published(), topics.deadLetters())) {
            if (!seen.add(legal("topic name", name))) {
                throw new UsageException("the topic " + name + " is given two jobs; each needs a topic of its own");
            }
        }
        return topics;
    }

    public String applicationId() {
        String stem = prefix.endsWith(".") ? prefix.substring(0, prefix.length() - 1) : prefix;
        String fallback =
                invocation.clientProperties().getOrDefault("application.id", stem.isEmpty() ? "byline" : stem);
        return legal("application id", requireNonNullElse(applicationId, fallback));
    }

    private static String legal(String what, String name) {
        if (!name.matches("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}")) {
            throw new UsageException("'" + name + "' is not a legal " + what
                    + "; Kafka allows up to 249 ASCII letters, digits, dots, hyphens and underscores");
        }
        return name;
    }
}
