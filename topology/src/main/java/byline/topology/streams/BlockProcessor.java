package byline.topology.streams;

import byline.topology.block.Id;
import byline.topology.publish.Activity.Count;
import byline.topology.state.EntityKey;
import byline.topology.state.SeenKeys;
import byline.topology.state.TaskState;
import byline.topology.state.TaskState.Applied;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Owns a share of the blocks: applies their events, and by the wall clock starts and collects their refreshes. */
final class BlockProcessor implements Processor<RoutedKey, byte[], RoutedKey, byte[]> {
    private static final int REQUEUED_PER_TICK = 2_000;
    private static final long FINISH_NOTICE_MILLIS = 1_000;

    private final Wiring wiring;
    private final SeenKeys seen;
    private ProcessorContext<RoutedKey, byte[]> context;
    private TaskState state;
    private Announcer announcer;
    private Refreshes refreshes;
    private Sweeps sweeps;
    private long nextFinishNotice;

    BlockProcessor(Wiring wiring, SeenKeys seen) {
        this.seen = seen;
        this.wiring = wiring;
    }

    @Override
    public void init(ProcessorContext<RoutedKey, byte[]> context) {
        this.context = context;
        state = new TaskState(
                context.getStateStore(BlockTopology.ENTITIES), context.getStateStore(BlockTopology.BLOCKS), seen);
        announcer = new Announcer(wiring, context);
        refreshes = new Refreshes(wiring, state, announcer);
        sweeps = new Sweeps(wiring, state);
        context.schedule(Pace.TICK, PunctuationType.WALL_CLOCK_TIME, this::tick);
    }

    @Override
    public void process(Record<RoutedKey, byte[]> record) {
        EntityKey key = new EntityKey(record.key().present());
        Id block = Id.of(key.block());
        long now = context.currentSystemTimeMs();
        Applied applied = state.apply(block, key, record.value(), now, refreshes.dueFor(now));
        if (applied != Applied.REPEATED) {
            refreshes.changed(block, now);
            wiring.health().activity().add(Count.EVENTS, 1);
        }
        if (applied == Applied.LOST) {
            wiring.health().activity().add(Count.LOSING_EVENTS, 1);
        }
    }

    @Override
    public void close() {
        if (refreshes != null) {
            refreshes.cancel();
            wiring.health().forget(context.taskId().partition());
        }
    }

    private void tick(long now) {
        refreshes.collect(now);
        sweeps.tick(now);
        if (state.requeueFor(wiring.output(), REQUEUED_PER_TICK, now)) {
            refreshes.start(now);
        }
        wiring.health()
                .report(
                        context.taskId().partition(),
                        new Health.TaskReport(state.dirtyBlocks(), refreshes.oldestChange(), state.totals()));
        // The notice is repeated, since the root's task forgets it if that task is restarted.
        if (refreshes.hasFinishedOnce() && sweeps.isIdle(now) && now >= nextFinishNotice) {
            nextFinishNotice = now + FINISH_NOTICE_MILLIS;
            announcer.finished(now);
        }
    }
}
