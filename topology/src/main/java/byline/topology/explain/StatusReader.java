package byline.topology.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.event.Published;
import byline.serdes.event.PublishedSerde;
import byline.serdes.registry.SchemaRegistry;
import byline.sinks.commit.RefusedException;
import byline.topology.cluster.Cluster;
import byline.topology.cluster.ClusterException;
import byline.topology.cluster.TopicSetup;
import byline.topology.cluster.Topics;
import byline.topology.history.HistoryReader;
import byline.topology.history.Inputs;
import byline.topology.history.Offsets;
import byline.topology.history.Stretch;
import byline.topology.streams.BlockTopology;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Asks Kafka how an application stands, without joining its group. */
public final class StatusReader {
    private static final Pattern THREAD_SUFFIX = Pattern.compile("-StreamThread-\\d+.*");
    private static final long FIRST_TAIL = 16;

    private final Admin admin;
    private final HistoryReader reader;
    private final String applicationId;

    private StatusReader(Admin admin, HistoryReader reader, String applicationId) {
        this.admin = admin;
        this.reader = reader;
        this.applicationId = applicationId;
    }

    public static Status read(Cluster cluster, Topics topics, String applicationId) {
        try (Admin admin = cluster.admin();
                HistoryReader reader = new HistoryReader(cluster)) {
            return new StatusReader(admin, reader, applicationId).status(topics, cluster.registry());
        }
    }

    private Status status(Topics topics, SchemaRegistry registry) {
        List<Stretch> inputs = Stretch.of(admin, Inputs.describe(admin, topics).partitions());
        // Events move from the inputs to the events topic, so looking in this order misses none on its way.
        Map<TopicPartition, Long> committed = Offsets.committed(admin, applicationId);
        List<Status.Lag> lags = new ArrayList<>();
        topics.inputs().forEach(topic -> lags.add(lag(topic, inputs, committed)));
        String events = BlockTopology.eventsTopic(applicationId);
        lags.add(lag(events, held(events), Offsets.committed(admin, applicationId)));
        Optional<ConsumerGroupDescription> group = group();
        return new Status(
                applicationId,
                Instant.ofEpochMilli(System.currentTimeMillis()),
                state(group, committed),
                group.map(found -> instances(found, events)).orElse(List.of()),
                lags.stream().mapToLong(Status.Lag::lag).sum(),
                lags,
                inputs.stream()
                        .filter(held -> committed.getOrDefault(held.partition(), held.start()) < held.start())
                        .map(held -> held.partition().toString())
                        .toList(),
                latest(topics.published(), record -> record.key() != null && record.value() != null)
                        .map(record -> publication(record, registry))
                        .orElse(null),
                latest(topics.deadLetters(), record -> true)
                        .map(record -> Origin.of(record).time())
                        .orElse(null));
    }

    /** A partition with only transaction markers and aborted records left has no lag, though its offset stays behind. */
    private Status.Lag lag(String topic, List<Stretch> stretches, Map<TopicPartition, Long> committed) {
        long lag = 0;
        LongSummaryStatistics times = new LongSummaryStatistics();
        for (Stretch held : stretches) {
            Stretch unread = held.unread(committed);
            if (held.partition().topic().equals(topic) && unread.length() > 0) {
                var first = firstUnread(unread);
                if (first.isPresent()) {
                    lag += held.end() - first.get().offset();
                    times.accept(first.get().timestamp());
                }
            }
        }
        return new Status.Lag(topic, lag, times.getCount() == 0 ? null : Instant.ofEpochMilli(times.getMin()));
    }

    /** A live application purges the events topic behind it, perhaps between its offset being asked and this read. */
    private Optional<ConsumerRecord<byte[], byte[]>> firstUnread(Stretch unread) {
        try {
            return reader.first(unread);
        } catch (RefusedException gone) {
            long start =
                    Stretch.of(admin, List.of(unread.partition())).getFirst().start();
            if (start <= unread.start()) {
                throw gone;
            }
            return firstUnread(new Stretch(unread.partition(), start, unread.end()));
        }
    }

    private Optional<ConsumerGroupDescription> group() {
        try {
            var answer = admin.describeConsumerGroups(List.of(applicationId)).all();
            return Optional.ofNullable(
                    Cluster.await(answer, "describe the group " + applicationId).get(applicationId));
        } catch (ClusterException e) {
            if (e.getCause() instanceof GroupIdNotFoundException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Status.State state(Optional<ConsumerGroupDescription> group, Map<TopicPartition, Long> committed) {
        if (group.isEmpty() || group.get().members().isEmpty()) {
            return committed.isEmpty() ? Status.State.UNKNOWN : Status.State.STOPPED;
        }
        return group.get().groupState() == GroupState.STABLE ? Status.State.RUNNING : Status.State.REBALANCING;
    }

    private static List<Status.Instance> instances(ConsumerGroupDescription group, String eventsTopic) {
        Map<String, Status.Instance> byId = new TreeMap<>();
        for (MemberDescription thread : group.members()) {
            String id = THREAD_SUFFIX.matcher(thread.clientId()).replaceFirst("");
            int tasks = (int) thread.assignment().topicPartitions().stream()
                    .filter(partition -> partition.topic().equals(eventsTopic))
                    .count();
            byId.merge(
                    id,
                    new Status.Instance(id, thread.host().replaceFirst("^/", ""), 1, tasks),
                    (held, next) -> new Status.Instance(id, held.host(), held.threads() + 1, held.tasks() + tasks));
        }
        return List.copyOf(byId.values());
    }

    private static Status.Publication publication(ConsumerRecord<byte[], byte[]> record, SchemaRegistry registry) {
        Published event = new PublishedSerde(registry).deserializer().deserialize(record.topic(), record.value());
        return new Status.Publication(
                new String(record.key(), UTF_8),
                Origin.of(record).time(),
                event.generation(),
                event.caughtUp(),
                event.manifestUri());
    }

    /** The last wanted record of a topic. Markers may follow it, so ever longer tails are tried. */
    private Optional<ConsumerRecord<byte[], byte[]>> latest(
            String topic, Predicate<ConsumerRecord<byte[], byte[]>> wanted) {
        List<ConsumerRecord<byte[], byte[]>> lasts = new ArrayList<>();
        for (Stretch held : held(topic)) {
            ArrayDeque<ConsumerRecord<byte[], byte[]>> last = new ArrayDeque<>();
            for (long end = held.end(), tail = FIRST_TAIL;
                    end > held.start() && last.isEmpty();
                    end -= tail, tail *= 2) {
                reader.read(List.of(new Stretch(held.partition(), Math.max(held.start(), end - tail), end)), record -> {
                    if (wanted.test(record)) {
                        last.clear();
                        last.add(record);
                    }
                });
            }
            lasts.addAll(last);
        }
        return lasts.stream().max(Comparator.comparingLong(ConsumerRecord::timestamp));
    }

    /** Nothing if the topic does not exist. */
    private List<Stretch> held(String topic) {
        return Stretch.of(
                admin,
                Offsets.partitions(TopicSetup.existing(admin, List.of(topic)).values()));
    }
}
