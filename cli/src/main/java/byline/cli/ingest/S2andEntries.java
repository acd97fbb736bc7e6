package byline.cli.ingest;

import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SignatureEvent;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns S2AND's JSON signatures and papers into events. They have many more fields, which are ignored unless they look misspelt. */
final class S2andEntries {
    private S2andEntries() {}

    static void signatures(JsonDocument document, Router router) throws IOException {
        document.entries("signatures", (key, json) -> {
            Fields entry = Fields.ofEntry(json);
            String id = id(entry, "signature_id", key);
            Fields author = Fields.of("author_info", entry.required("author_info", entry.take("author_info")));
            String block = author.required("block", author.text("block"));
            SignatureEvent signature = SignatureEvent.builder(
                            id,
                            entry.required("paper_id", entry.id("paper_id")),
                            author.required("position", author.whole("position")))
                    .name(filled(author, "first"), filled(author, "middle"), filled(author, "last"))
                    .suffix(filled(author, "suffix"))
                    .affiliations(author.texts("affiliations"))
                    .orcid(orcid(author))
                    .email(filled(author, "email"))
                    .sourceAuthorIds(entry.texts("sourced_author_ids"))
                    .build();
            entry.refuseMisspelt();
            author.refuseMisspelt();
            router.signature(block, signature);
        });
    }

    static void papers(JsonDocument document, Router router) throws IOException {
        document.entries("papers", (key, json) -> {
            Fields entry = Fields.ofEntry(json);
            PaperEvent.Builder paper = PaperEvent.metadata(id(entry, "paper_id", key))
                    .title(filled(entry, "title"))
                    .hasAbstract(hasAbstract(entry.take("abstract")))
                    .venue(filled(entry, "venue"))
                    .journalName(filled(entry, "journal_name"))
                    .year(entry.whole("year"));
            List<?> authors = entry.list("authors");
            for (int index = 0; index < authors.size(); index++) {
                Fields author = Fields.of("authors", authors.get(index));
                paper.author(
                        Objects.requireNonNullElse(author.whole("position"), (long) index),
                        Objects.requireNonNullElse(author.text("author_name"), ""));
                author.refuseMisspelt();
            }
            entry.refuseMisspelt();
            router.paper(paper.build());
        });
    }

    static void vectors(JsonDocument document, PaperPart model, Router router) throws IOException {
        document.vectors("the embeddings", (paperId, json) -> {
            if (json != null) {
                router.paper(
                        PaperEvent.vector(Values.id("paper_id", paperId), model, Values.vector("embedding", json)));
            }
        });
    }

    /** S2AND finds an entry by its key, so an id that differs from it leaves unclear which one others refer to. */
    private static String id(Fields entry, String field, @Nullable String key) throws BadEntryException {
        String id = entry.id(field);
        if (id != null && key != null && !id.equals(key)) {
            throw Values.wrong(field, "differs from the entry's key", id);
        }
        return entry.required(field, id == null ? key : id);
    }

    /** Its text is never sent, so it need not be valid. */
    private static boolean hasAbstract(@Nullable Object value) {
        return value instanceof Boolean given ? given : value != null && !value.equals("");
    }

    private static @Nullable String filled(Fields fields, String name) throws BadEntryException {
        String text = fields.text(name);
        return text == null || text.isEmpty() ? null : text;
    }

    private static @Nullable String orcid(Fields author) throws BadEntryException {
        List<String> ids =
                "ORCID".equalsIgnoreCase(author.text("source_id_source")) ? author.texts("source_ids") : List.of();
        return ids.isEmpty() || ids.getFirst().isEmpty() ? null : ids.getFirst();
    }
}
