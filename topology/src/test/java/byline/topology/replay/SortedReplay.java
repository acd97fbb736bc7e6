package byline.topology.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.check.EventChecker;
import byline.sinks.commit.RootCommitter;
import byline.topology.block.ScratchFile;
import byline.topology.model.Application;
import byline.topology.model.Output;
import byline.topology.model.RandomHistory;
import byline.topology.model.Sent;
import byline.topology.publish.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** A replay without a broker: one to three readers, in a random order, with runs as short as one event. */
public final class SortedReplay {
    private SortedReplay() {}

    public static void into(Output output, List<Sent> history, long until, Random random) {
        Activity activity = new Activity();
        int readers = 1 + random.nextInt(3);
        List<ScratchFile> files = new ArrayList<>();
        List<RunWriter.Run> runs = new ArrayList<>();
        try {
            for (int reader = 0; reader < readers; reader++) {
                files.add(new ScratchFile(ScratchFile.defaultFolder()));
                RunWriter writer = new RunWriter(files.get(reader), 1L << (8 + random.nextInt(9)), until);
                EventChecker checker = new EventChecker(Application.REGISTRY, Application.SETTINGS.acceptedVectors());
                Sorter sorter = new Sorter(
                        Application.TOPICS.inputs(), Set.of(), checker, writer, activity, (record, reason) -> {});
                for (Sent sent : RandomHistory.interleave(history, random)) {
                    if ((sent.topic() + sent.partition()) % readers == reader) {
                        sorter.accept(consumed(sent));
                    }
                }
                runs.addAll(writer.finish());
            }
            RootCommitter root = new RootCommitter(output.store, Runnable::run);
            Rebuild rebuild = new Rebuild(
                    output.store, Application.policy(true), new SortedBlocks(runs), until, root, activity, block -> {});
            rebuild.work();
            rebuild.updateRoot(0);
        } finally {
            files.forEach(ScratchFile::close);
        }
    }

    private static ConsumerRecord<byte[], byte[]> consumed(Sent sent) {
        byte[] key = sent.block().getBytes(UTF_8);
        byte[] value = Application.encode(sent.event());
        return new ConsumerRecord<>(
                Application.TOPICS.input(sent.event().type()),
                sent.partition(),
                sent.offset(),
                sent.timestamp(),
                TimestampType.CREATE_TIME,
                key.length,
                value.length,
                key,
                value,
                new RecordHeaders(),
                Optional.empty());
    }
}
