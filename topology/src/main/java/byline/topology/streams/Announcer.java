package byline.topology.streams;

import byline.serdes.event.Published;
import byline.sinks.commit.Outcome;
import byline.sinks.commit.Outcome.Generation;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetName;
import byline.sinks.table.Table;
import byline.topology.streams.RoutedKey.Route;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Tells the {@code published} topic and the root's task of commits, in the transaction that clears their dirty marks. */
final class Announcer {
    private final Wiring wiring;
    private final ProcessorContext<RoutedKey, byte[]> context;

    Announcer(Wiring wiring, ProcessorContext<RoutedKey, byte[]> context) {
        this.wiring = wiring;
        this.context = context;
    }

    /** Announces what is new since the generation that this task last {@code announced}. */
    void published(Outcome.Published outcome, long announced, long now) {
        Generation replaced = outcome.replaced();
        DatasetManifest current = outcome.current().manifest();
        String dataset = DatasetName.of(current.block());
        long known = Math.min(announced, current.generation() - 1);
        boolean knewReplaced = replaced != null && replaced.manifest().generation() == announced;
        if (replaced != null && !knewReplaced) {
            // A crash came between that commit and its event, or another writer made it.
            announce(dataset, replaced, known, now);
            known = replaced.manifest().generation();
        }
        announce(dataset, outcome.current(), known, now);
        if (replaced == null || !knewReplaced || replaced.manifest().hasSignatures() != current.hasSignatures()) {
            context.forward(new Listing.Dataset(dataset, current.hasSignatures()).toRecord(now));
        }
    }

    /** Tells the root's task that this one has published all that a single run owes. */
    void finished(long now) {
        context.forward(
                new Listing.Finished(wiring.pace().runId(), context.taskId().partition()).toRecord(now));
        context.commit();
    }

    private void announce(String dataset, Generation generation, long known, long now) {
        DatasetManifest manifest = generation.manifest();
        Published event = new Published(
                wiring.writers().uri(DatasetName.manifestPath(dataset)),
                generation.sha256(),
                manifest.generation(),
                manifest.changedAfter(known).stream().map(Table::key).toList(),
                wiring.pace().isCaughtUp(now),
                manifest.rows(Table.SIGNATURES),
                manifest.unseededSignatures(),
                manifest.papersWithoutVector(),
                manifest.withheldRows());
        byte[] value = wiring.published()
                .serializer()
                .serialize(wiring.settings().topics().published(), event);
        byte[] key = manifest.block().getBytes(StandardCharsets.UTF_8);
        context.forward(new Record<>(new RoutedKey(Route.PUBLISHED, key), value, now));
    }
}
