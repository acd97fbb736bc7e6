package byline.sinks.store.local;

import byline.sinks.store.Content;
import byline.sinks.store.InFlight;
import byline.sinks.store.StoreException;
import byline.sinks.store.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Writes files straight to their final names and closes them. The {@link Committer} makes them durable later. */
final class LocalUpload implements Upload {
    private static final long LARGE_FILE = 8 << 20;
    private static final Content EMPTY = Content.of(new byte[0]);

    private final Root root;
    private final Committer committer;
    private final List<Path> created = new ArrayList<>();
    private final List<Path> spills = new ArrayList<>();
    private final List<Path> temporaries = new ArrayList<>();
    private final Set<Path> unflushed = new HashSet<>();
    private CompletableFuture<Void> largeFiles = CompletableFuture.allOf();
    private @Nullable StoreException failure;
    private volatile boolean mayBeNamed;

    LocalUpload(Root root, Committer committer) {
        this.root = root;
        this.committer = committer;
    }

    @Override
    public Path spillFile(String path) {
        Path file = root.resolve(path);
        Path folderKeeper = Root.temporaryBeside(file);
        write(folderKeeper, EMPTY, file);
        temporaries.add(folderKeeper);
        Path spill = root.spillFor(file);
        spills.add(spill);
        return spill;
    }

    @Override
    public void create(String path, Content content) {
        try {
            Path file = root.resolve(path);
            write(file, content, file);
            created.add(file);
            flushLater(file, content.size());
        } catch (StoreException e) {
            root.discard(content);
            failure = e;
            throw e;
        }
    }

    private void write(Path file, Content content, Path shownAs) {
        try {
            root.create(file, content, unflushed.contains(file.getParent()));
        } catch (IOException e) {
            root.removeEmptyFolders(file.getParent());
            throw DiskErrors.cannot("write", shownAs, e);
        }
    }

    private void flushLater(Path file, long size) {
        if (size >= LARGE_FILE) {
            largeFiles = CompletableFuture.allOf(largeFiles, committer.flushAlone(file, size));
        } else {
            unflushed.add(file);
        }
        root.addFoldersAbove(file, unflushed);
    }

    @Override
    public CompletableFuture<Swap> commit(String path, @Nullable String tag, Content content) {
        try {
            if (failure != null) {
                throw failure;
            }
            return submit(root.resolve(path), tag, content);
        } catch (StoreException e) {
            root.discard(content);
            abandon();
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<Swap> submit(Path target, @Nullable String tag, Content content) {
        Path replacement = Root.temporaryBeside(target);
        write(replacement, content, target);
        discardScratch();
        temporaries.add(replacement);
        flushLater(replacement, content.size());
        PendingSwap swap = new PendingSwap(target, tag, replacement, List.copyOf(unflushed), new CompletableFuture<>());
        unflushed.clear();
        CompletableFuture<Swap> told = new CompletableFuture<>();
        committer.admit(told);
        mayBeNamed = true;
        InFlight.after(swap.outcome(), thrown -> end(swap, thrown, told));
        committer.submit(swap, largeFiles);
        return told;
    }

    private void end(PendingSwap swap, @Nullable Throwable thrown, CompletableFuture<Swap> told) {
        if (thrown != null) {
            mayBeNamed = false;
            abandon();
            told.completeExceptionally(thrown);
            return;
        }
        Swap outcome = swap.outcome().join();
        if (outcome != Swap.DONE) {
            discardScratch();
        }
        mayBeNamed = outcome != Swap.REFUSED;
        told.complete(outcome);
    }

    private void discardScratch() {
        spills.forEach(root::discardSpill);
        spills.clear();
        temporaries.forEach(root::discard);
        temporaries.clear();
    }

    @Override
    public synchronized void abandon() {
        if (!mayBeNamed) {
            discardScratch();
            created.forEach(root::discard);
            created.clear();
            failure = StoreException.passing("an upload to " + root.folder() + " was abandoned", null);
        }
    }
}
