package byline.sinks.validate;

import byline.sinks.commit.Commits;
import byline.sinks.read.Dataset;
import byline.sinks.read.Format;
import byline.sinks.read.OpenFile;
import byline.sinks.store.StoreThreads;
import byline.sinks.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The digests and fingerprints of a dataset's files. Large files are hashed on other threads while rows are checked. */
final class Checksums {
    private static final Executor HASHING =
            StoreThreads.pool("hash", Runtime.getRuntime().availableProcessors());

    private final Map<OpenFile, CompletableFuture<String>> digests = new HashMap<>();
    private final Map<OpenFile, CompletableFuture<Long>> fingerprints = new HashMap<>();

    /** Starts on what the file under this key will be asked for. */
    void start(OpenFile file, Dataset dataset, String key) {
        if (!file.isLarge()) {
            return;
        }
        if (dataset.format() == Format.S2AND_0_51 && dataset.paths().containsKey(Table.indexKey(key))) {
            fingerprints.put(file, CompletableFuture.supplyAsync(file::fingerprint, HASHING));
        }
        if (dataset.digest(key).sha256() != null) {
            digests.put(file, CompletableFuture.supplyAsync(file::sha256, HASHING));
        }
    }

    String sha256(OpenFile file) {
        return await(digests, file, file::sha256);
    }

    long fingerprint(OpenFile file) {
        return await(fingerprints, file, file::fingerprint);
    }

    private static <T> T await(Map<OpenFile, CompletableFuture<T>> started, OpenFile file, Supplier<T> otherwise) {
        CompletableFuture<T> sum = started.get(file);
        return sum == null ? otherwise.get() : Commits.await(sum);
    }
}
