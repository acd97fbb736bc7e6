package byline.cli.ingest;

import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedKind;
import byline.serdes.wire.Utf8;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** S2AND's service JSON: one object with signatures, papers, vectors and seeds, in any order. */
final class ServiceRequest implements Source {
    static final Set<String> SECTIONS = Set.of(
            "signatures",
            "papers",
            "paper_embeddings",
            "specter_embeddings",
            "cluster_seeds",
            "altered_cluster_signatures",
            "profile_exclusions");

    private final TextFile file;
    private final @Nullable Path path;
    private final ImportOptions options;

    /** The path is null if the file cannot be opened a second time. */
    ServiceRequest(TextFile file, @Nullable Path path, ImportOptions options) {
        this.file = file;
        this.path = path;
        this.options = options;
    }

    private interface Opener {
        TextFile open() throws IOException;
    }

    @Override
    public void sendTo(Outbox outbox) throws IOException {
        if (path != null) {
            file.close();
            new Reading(outbox).run(() -> TextFile.open(path));
            return;
        }
        try (file;
                FileChannel copy = IdTable.temporaryFile()) {
            file.bytes().transferTo(Channels.newOutputStream(copy));
            new Reading(outbox)
                    .run(() -> new TextFile(
                            file.name(), CloseShieldInputStream.wrap(Channels.newInputStream(copy.position(0)))));
        }
    }

    /** Everything else needs the signatures' blocks, so what comes before the signatures is read in a second pass. */
    private final class Reading {
        private final Outbox outbox;
        private final Router router;
        private final BitSet postponed = new BitSet();
        private boolean signaturesRead;
        private int section;

        Reading(Outbox outbox) {
            this.outbox = outbox;
            router = new Router(outbox, options.seedsAs());
        }

        void run(Opener opener) throws IOException {
            boolean whole = JsonDocument.read(
                    opener.open(),
                    outbox::reject,
                    document -> document.members("the file", key -> first(document, key)));
            if (!signaturesRead) {
                if (whole) {
                    outbox.reject(file.name(), "signatures is missing, and without it nothing has a block");
                }
                return;
            }
            if (whole && !postponed.isEmpty()) {
                section = 0;
                JsonDocument.read(
                        opener.open(),
                        outbox::reject,
                        document -> document.members("the file", key -> second(document, key)));
            }
            router.finish();
        }

        private void first(JsonDocument document, String key) throws IOException {
            String name = Fields.usualName(key);
            Optional<String> meant = SECTIONS.stream()
                    .filter(known -> Misspelling.isOf(known, name))
                    .findAny();
            signaturesRead |= name.equals("signatures");
            postponed.set(section++, !signaturesRead && meant.isEmpty());
            if (meant.isPresent()) {
                document.refuse(Misspelling.describe(meant.get(), key));
            } else {
                read(document, signaturesRead, key);
            }
        }

        private void second(JsonDocument document, String key) throws IOException {
            read(document, postponed.get(section++), key);
        }

        private void read(JsonDocument document, boolean due, String key) throws IOException {
            if (!due) {
                document.skip();
                return;
            }
            switch (Fields.usualName(key)) {
                case "signatures" -> S2andEntries.signatures(document, router);
                case "papers" -> S2andEntries.papers(document, router);
                case "paper_embeddings", "specter_embeddings" -> vectors(document);
                case "cluster_seeds" -> S2andSeeds.clusterSeeds(document, router, outbox);
                case "altered_cluster_signatures" -> S2andSeeds.altered(document, router);
                case "profile_exclusions" ->
                    S2andSeeds.pairs(document, "profile_exclusions", SeedKind.EXCLUSION, router);
                default -> {
                    outbox.note("the key " + Utf8.show(key) + " is not one that Byline reads");
                    document.skip();
                }
            }
        }

        private void vectors(JsonDocument document) throws IOException {
            Optional<PaperPart> model = document.atNull() ? Optional.empty() : options.assumedModel(outbox);
            if (model.isPresent()) {
                S2andEntries.vectors(document, model.get(), router);
            } else {
                document.skip();
            }
        }
    }
}
