package byline.sinks.commit;

import byline.sinks.commit.Outcome.Generation;
import byline.sinks.manifest.Coverage.Standing;
import byline.sinks.manifest.DatasetManifest;
import byline.sinks.manifest.DatasetManifest.DataFile;
import byline.sinks.manifest.DatasetManifest.Retirement;
import byline.sinks.manifest.DatasetName;
import byline.sinks.manifest.GenerationFolder;
import byline.sinks.manifest.Lineage;
import byline.sinks.manifest.ManifestException;
import byline.sinks.manifest.ManifestWriter;
import byline.sinks.store.Content;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.StoreException;
import byline.sinks.store.Upload;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Publishes blocks, one attempt at a time: read the manifest, write what changed into a folder of the attempt's own,
 * and swap the manifest if it is still the one that was read. One thread uses a committer.
 */
public final class BlockCommitter {
    /**
     * What every committer of one writer shares.
     *
     * @param grace how long a retired file stays for its readers
     * @param nameCountsIndex the user's name-count index, relative to a dataset's folder
     * @param repair whether to check published files against their digests, and write again what is damaged
     */
    public record Policy(
            Lineage lineage, Duration grace, @Nullable String nameCountsIndex, boolean repair) {}

    private final ObjectStore store;
    private final Policy policy;
    private final Clock clock;
    private final LongSupplier random;
    private final Encoders encoders;

    public BlockCommitter(ObjectStore store, Policy policy, Clock clock, LongSupplier random) {
        this.store = store;
        this.policy = policy;
        this.clock = clock;
        this.random = random;
        this.encoders = new Encoders(policy.lineage.embeddings().dimension());
    }

    /**
     * Makes one attempt. It is done with the content when it returns; the commit itself completes later.
     *
     * @throws RefusedException if the published dataset has another lineage or a longer history
     */
    public CompletableFuture<Outcome> publish(BlockContent content) {
        String dataset = DatasetName.of(content.block());
        Base base = readBase(dataset);
        Generation published = base.published();
        if (published == null) {
            return write(dataset, content, base, EnumSet.allOf(Table.class), Set.of());
        }
        DatasetManifest manifest = published.manifest();
        Standing standing = standing(dataset, content, manifest);
        if (standing == Standing.BEHIND) {
            return CompletableFuture.completedFuture(new Outcome.Behind(published));
        }
        Set<Table> damaged = policy.repair ? Repair.damagedTables(store, dataset, manifest) : Set.of();
        if (standing == Standing.SAME
                && damaged.isEmpty()
                && Objects.equals(manifest.nameCountsIndex(), policy.nameCountsIndex)) {
            return CompletableFuture.completedFuture(new Outcome.Published(published, null, 0, 0));
        }
        Set<Table> wanted = EnumSet.allOf(Table.class);
        if (standing != Standing.FULLER) {
            wanted.retainAll(content.changedSince(manifest.coverage()));
            wanted.addAll(damaged);
        }
        return write(dataset, content, base, wanted, damaged);
    }

    private Base readBase(String dataset) {
        Optional<StoredManifest> found = StoredManifest.read(store, dataset);
        if (found.isEmpty()) {
            return Base.NONE;
        }
        StoredManifest stored = found.get();
        try {
            DatasetManifest manifest = stored.parse();
            Generation published = new Generation(manifest, Sha256.of(stored.bytes()));
            return new Base(stored.tag(), manifest.generation(), published, manifest.retiredAsOf(stored.modified()));
        } catch (ManifestException e) {
            if (!e.isDamaged()) {
                throw new RefusedException(uri(dataset) + " " + e.getMessage(), "Choose another --output");
            }
            if (!policy.repair) {
                throw StoreException.lasting(uri(dataset) + " " + e.getMessage() + "; byline replay repairs it", e);
            }
            return Repair.baseOverDamagedManifest(store, dataset, stored.tag(), now());
        }
    }

    private Standing standing(String dataset, BlockContent content, DatasetManifest published) {
        Optional<String> difference = policy.lineage.differenceFrom(published.lineage());
        if (difference.isPresent()) {
            throw new RefusedException(uri(dataset) + " " + difference.get(), "Choose another --output");
        }
        if (!published.block().equals(content.block())) {
            throw new RefusedException(
                    uri(dataset) + " belongs to another block", "Move that folder away and run byline replay");
        }
        Standing standing = content.coverage().standingTo(published.coverage());
        if (standing == Standing.PARTIAL) {
            throw new RefusedException(
                    uri(dataset) + " was built from earlier events than this writer has seen",
                    "Rebuild from whole topics under a new --application-id, or choose another --output");
        }
        return standing;
    }

    private CompletableFuture<Outcome> write(
            String dataset, BlockContent content, Base base, Set<Table> wanted, Set<Table> damaged) {
        String folder = GenerationFolder.name(base.generation() + 1, random.getAsLong());
        Upload upload = store.upload();
        Attempt attempt = new Attempt(dataset, base, folder, damaged, upload, encoders, content::giveWay);
        try {
            content.write(wanted, attempt);
        } catch (RuntimeException | Error e) {
            upload.abandon();
            encoders.discard();
            throw e;
        }
        DatasetManifest manifest = manifest(content, base, folder, attempt);
        byte[] bytes = ManifestWriter.write(manifest);
        Outcome done = new Outcome.Published(
                new Generation(manifest, Sha256.of(bytes)),
                base.published(),
                attempt.written.size() + 1,
                attempt.written.stream().mapToLong(DataFile::size).sum() + bytes.length);
        return upload.commit(DatasetName.manifestPath(dataset), base.tag(), Content.of(bytes))
                .thenApply(swap -> swap == Upload.Swap.DONE || holds(dataset, bytes) ? done : new Outcome.Undecided());
    }

    private DatasetManifest manifest(BlockContent content, Base base, String folder, Attempt attempt) {
        long generation = base.generation() + 1;
        Instant now = now();
        List<Retirement> retired = new ArrayList<>(base.retired());
        // A file that no manifest names or retires is garbage, so dropping an entry hands its files to the sweep.
        retired.removeIf(entry -> entry.at().plus(policy.grace).isBefore(now));
        if (!attempt.retired.isEmpty()) {
            retired.add(new Retirement(
                    generation, now, attempt.retired.stream().sorted().toList()));
        }
        return new DatasetManifest(
                content.block(),
                generation,
                folder,
                now,
                policy.lineage,
                content.coverage(),
                attempt.tables,
                attempt.changedIn,
                attempt.withheld,
                retired,
                policy.nameCountsIndex);
    }

    /** A refusal may answer the retry of a write that succeeded, so only the stored bytes can tell. */
    private boolean holds(String dataset, byte[] manifest) {
        return StoredManifest.read(store, dataset)
                .filter(stored -> Arrays.equals(stored.bytes(), manifest))
                .isPresent();
    }

    private String uri(String dataset) {
        return store.uri(DatasetName.manifestPath(dataset));
    }

    private Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
