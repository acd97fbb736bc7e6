package byline.sinks.pull;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import byline.sinks.manifest.RootManifest;
import byline.sinks.read.Digest;
import byline.sinks.read.OpenFile;
import byline.sinks.read.Receipt;
import byline.sinks.read.Receipt.Item;
import byline.sinks.store.Content;
import byline.sinks.store.StoreException;
import byline.sinks.table.ByteSink;
import byline.sinks.table.Sha256;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dataset's folder in the making. Each file is either written, or kept from the earlier copy. */
final class Stage {
    /** The {@code madeFrom} of a file that no later pull may keep. */
    static final String UNKNOWN = "";

    /** Writes one file's bytes. */
    interface Writing {
        void to(OutputStream out) throws IOException;
    }

    private final Path folder;
    private final Path place;
    private final @Nullable Receipt earlier;
    private final Consumer<Receipt> done;
    private final Map<String, Item> items = new LinkedHashMap<>();
    private final Map<String, Boolean> sound = new HashMap<>();
    private boolean begun;

    /** The folder will be moved to {@code place}, where the earlier copy is. */
    Stage(Path folder, Path place, @Nullable Receipt earlier, Consumer<Receipt> done) {
        this.folder = folder;
        this.place = place;
        this.earlier = earlier;
        this.done = done;
    }

    String name() {
        return String.valueOf(place.getFileName());
    }

    Path place() {
        return place;
    }

    Path folder() {
        return folder;
    }

    /** Leaves the earlier copy as it is, if it followed this recipe and all its files are sound. */
    boolean keepAll(String recipe) {
        if (earlier == null
                || !canKeep(RootManifest.PATH, recipe)
                || !earlier.files().keySet().stream().allMatch(this::isSound)) {
            return false;
        }
        done.accept(earlier);
        return true;
    }

    boolean canKeep(String file, String madeFrom) {
        Item item = earlier == null ? null : earlier.files().get(file);
        return item != null && !madeFrom.equals(UNKNOWN) && item.madeFrom().equals(madeFrom) && isSound(file);
    }

    /** Takes a file over from the earlier copy, if it can be kept. */
    boolean keep(String file, String madeFrom) {
        if (!canKeep(file, madeFrom)) {
            return false;
        }
        try {
            linkOrCopy(place.resolve(file), path(file));
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
        items.put(file, earlierItem(file));
        return true;
    }

    /** Copies a file, and checks the bytes that were copied. */
    void copy(String file, String madeFrom, OpenFile source, Digest expected) {
        write(file, madeFrom, out -> source.feed(sink(out)));
        expected.check(source, item(file)::sha256);
    }

    void write(String file, String madeFrom, Writing content) {
        MessageDigest digest = Sha256.start();
        try {
            try (OutputStream out = new DigestOutputStream(Files.newOutputStream(path(file), CREATE_NEW), digest)) {
                content.to(out);
            }
            items.put(file, new Item(Files.size(path(file)), Sha256.finish(digest), madeFrom));
        } catch (IOException e) {
            throw cannotWrite(file, e);
        } catch (UncheckedIOException e) {
            throw cannotWrite(file, e.getCause());
        }
    }

    TableWriter begin(Table table, int dimension) {
        TableWriter writer = new TableWriter(table, dimension);
        writer.begin(() -> path(table.fileName()));
        return writer;
    }

    void end(TableWriter writer, String madeFrom) {
        String file = writer.table().fileName();
        writer.end();
        String sha256 = writer.spool().finish();
        if (writer.spool().take() instanceof Content.InMemory small) {
            write(
                    file,
                    madeFrom,
                    out -> out.write(small.bytes().array(), 0, small.bytes().limit()));
        } else {
            items.put(file, new Item(writer.spool().size(), sha256, madeFrom));
        }
    }

    boolean has(String file) {
        return items.containsKey(file);
    }

    Item item(String file) {
        return Objects.requireNonNull(items.get(file));
    }

    OpenFile open(String file) {
        try {
            return OpenFile.local(path(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the receipt, which makes the folder ready to be swapped in. */
    void seal(String source, @Nullable String block, long generation) {
        Receipt receipt = new Receipt(item(RootManifest.PATH).sha256(), source, block, generation, items);
        try {
            Files.write(path(Receipt.PATH), receipt.write(), CREATE_NEW);
        } catch (IOException e) {
            throw cannotWrite(Receipt.PATH, e);
        }
        done.accept(receipt);
    }

    static ByteSink sink(OutputStream out) {
        return (bytes, start, length) -> {
            try {
                out.write(bytes, start, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private Path path(String file) {
        try {
            if (!begun) {
                Files.createDirectory(folder);
                begun = true;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return folder.resolve(file);
    }

    private Item earlierItem(String file) {
        return Objects.requireNonNull(Objects.requireNonNull(earlier).files().get(file));
    }

    private boolean isSound(String file) {
        return sound.computeIfAbsent(file, name -> {
            try (OpenFile kept = OpenFile.local(place.resolve(name))) {
                return kept.size() == earlierItem(name).size()
                        && kept.sha256().equals(earlierItem(name).sha256());
            } catch (IOException _) {
                return false;
            }
        });
    }

    private static void linkOrCopy(Path from, Path to) throws IOException {
        try {
            Files.createLink(to, from);
        } catch (IOException | UnsupportedOperationException _) {
            Files.copy(from, to);
        }
    }

    private StoreException cannotWrite(String file, @Nullable IOException cause) {
        return StoreException.lasting(
                "cannot write " + folder.resolve(file) + ": " + (cause == null ? "" : cause.getMessage()), cause);
    }
}
