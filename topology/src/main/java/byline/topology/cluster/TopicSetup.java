package byline.topology.cluster;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates the topics that are missing, with the broker's default replication. Existing topics are left as they are. */
public final class TopicSetup {
    private static final int INPUT_PARTITIONS = 12;
    private static final Map<String, String> KEPT_FOR_EVER =
            Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1");
    private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");
    private static final Map<String, String> KEPT_30_DAYS = Map.of(
            "cleanup.policy",
            "delete",
            "retention.ms",
            Long.toString(Duration.ofDays(30).toMillis()));
    private static final int VISIBILITY_CHECKS = 500;
    private static final long VISIBILITY_PAUSE_MILLIS = 20;

    private TopicSetup() {}

    public static void ensureInputs(Admin admin, Topics topics) {
        ensure(
                admin,
                topics.inputs().stream()
                        .map(name -> keptForEver(name, INPUT_PARTITIONS))
                        .toList());
    }

    public static void ensureOutputs(Admin admin, Topics topics) {
        ensure(admin, outputs(topics));
    }

    public static List<NewTopic> outputs(Topics topics) {
        return List.of(compacted(topics.published(), 1), topic(topics.deadLetters(), 1, KEPT_30_DAYS));
    }

    /** A topic of one partition that never loses a record. */
    public static void ensureKeptForEver(Admin admin, String name) {
        ensure(admin, List.of(keptForEver(name, 1)));
    }

    public static NewTopic keptForEver(String name, int partitions) {
        return topic(name, partitions, KEPT_FOR_EVER);
    }

    public static NewTopic compacted(String name, int partitions) {
        return topic(name, partitions, COMPACTED);
    }

    /** Makes nothing. If this user may not create some of these missing topics, lists all of those at once. */
    public static void checkMayCreate(Admin admin, List<NewTopic> missing) {
        Set<String> denied = new HashSet<>();
        var trials = admin.createTopics(missing, new CreateTopicsOptions().validateOnly(true));
        trials.values().forEach((name, trial) -> {
            try {
                Cluster.await(trial, "create the topic " + name);
            } catch (ClusterException e) {
                // Any other objection may be to these settings, and not to the ones that the topic will get.
                if (e.getCause() instanceof AuthorizationException) {
                    denied.add(name);
                }
            }
        });
        if (!denied.isEmpty()) {
            throw new ClusterException(haveTheseMade(missing.stream()
                    .filter(topic -> denied.contains(topic.name()))
                    .toList()));
        }
    }

    private static NewTopic topic(String name, int partitions, Map<String, String> settings) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(settings);
    }

    private static void ensure(Admin admin, List<NewTopic> wanted) {
        List<NewTopic> missing = missing(admin, wanted);
        if (!missing.isEmpty()) {
            create(admin, missing);
            awaitVisible(admin, missing);
        }
    }

    /** Those of the topics that exist. */
    public static Map<String, TopicDescription> existing(Admin admin, Collection<String> topics) {
        Map<String, TopicDescription> found = new HashMap<>();
        admin.describeTopics(topics).topicNameValues().forEach((name, description) -> {
            try {
                found.put(name, Cluster.await(description, "describe the topic " + name));
            } catch (ClusterException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                    throw e;
                }
            }
        });
        return found;
    }

    private static List<NewTopic> missing(Admin admin, List<NewTopic> wanted) {
        var found = existing(admin, wanted.stream().map(NewTopic::name).toList());
        return wanted.stream().filter(topic -> !found.containsKey(topic.name())).toList();
    }

    private static void create(Admin admin, List<NewTopic> missing) {
        admin.createTopics(missing).values().forEach((name, creation) -> {
            try {
                Cluster.await(creation, "create the topic " + name);
            } catch (ClusterException e) {
                Throwable cause = e.getCause();
                if (cause instanceof AuthorizationException || cause instanceof PolicyViolationException) {
                    throw new ClusterException(haveTheseMade(missing(admin, missing)), cause);
                } else if (!(cause instanceof TopicExistsException)) {
                    throw e;
                }
            }
        });
    }

    /** The controller confirms a topic before the brokers have heard of it. */
    private static void awaitVisible(Admin admin, List<NewTopic> created) {
        for (int check = 0; !missing(admin, created).isEmpty(); check++) {
            if (check == VISIBILITY_CHECKS) {
                throw new ClusterException("Kafka accepted these topics but does not list them: " + describe(created));
            }
            try {
                Thread.sleep(VISIBILITY_PAUSE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new ClusterException("interrupted while waiting for new topics", e);
            }
        }
    }

    private static String haveTheseMade(List<NewTopic> topics) {
        return "Kafka does not let this user create missing topics; have these made: " + describe(topics);
    }

    private static String describe(List<NewTopic> topics) {
        return topics.stream()
                .map(topic -> topic.name() + " (partitions=" + topic.numPartitions() + ", " + settings(topic) + ")")
                .collect(Collectors.joining(", "));
    }

    private static String settings(NewTopic topic) {
        return new TreeMap<>(topic.configs())
                .entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
