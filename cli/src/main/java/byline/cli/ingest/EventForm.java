package byline.cli.ingest;

import byline.serdes.EventType;
import byline.serdes.event.Event;
import byline.serdes.event.PaperAuthor;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one object of the JSON Lines form. A field that the form lacks is an error, since its value would be lost. */
final class EventForm {
    private EventForm() {}

    static Outbox.Letter seal(@Nullable Object json, Outbox outbox) throws BadEntryException {
        Fields fields = Fields.ofEntry(json);
        EventType type = fields.required("type", Values.symbol("type", fields.take("type"), EventType.values()));
        String block = fields.required("block", fields.text("block"));
        Event event = switch (type) {
            case SIGNATURE -> signature(fields);
            case PAPER -> paper(fields);
            case SEED -> seed(fields);
        };
        fields.refuseUnknown();
        return outbox.seal(block, event);
    }

    private static SignatureEvent signature(Fields fields) throws BadEntryException {
        return new SignatureEvent(
                fields.required("signature_id", fields.id("signature_id")),
                fields.flag("deleted"),
                fields.whole("version"),
                fields.id("paper_id"),
                fields.whole("author_position"),
                fields.text("author_first"),
                fields.text("author_middle"),
                fields.text("author_last"),
                fields.text("author_suffix"),
                fields.texts("author_affiliations"),
                fields.text("author_orcid"),
                fields.text("author_email"),
                fields.texts("source_author_ids"));
    }

    private static PaperEvent paper(Fields fields) throws BadEntryException {
        PaperEvent paper = new PaperEvent(
                fields.required("paper_id", fields.id("paper_id")),
                Objects.requireNonNullElse(
                        Values.symbol("part", fields.take("part"), PaperPart.values()), PaperPart.METADATA),
                fields.flag("deleted"),
                fields.whole("version"),
                fields.text("title"),
                fields.flag("has_abstract"),
                fields.text("venue"),
                fields.text("journal_name"),
                fields.whole("year"),
                fields.text("predicted_language"),
                fields.truth("is_reliable"),
                authors(fields.list("authors")),
                Values.vector("embedding", fields.take("embedding")));
        fields.refuseUnknown();
        if (paper.part() == PaperPart.METADATA && paper.embedding().length > 0) {
            // As an event this would replace the paper's metadata and lose the vector.
            throw new BadEntryException("embedding needs a line of its own whose part is SPECTER or SPECTER2");
        }
        return paper;
    }

    private static List<PaperAuthor> authors(List<?> items) throws BadEntryException {
        List<PaperAuthor> authors = new ArrayList<>(items.size());
        for (Object item : items) {
            Fields author = Fields.of("authors", item);
            authors.add(new PaperAuthor(
                    author.required("position", author.whole("position")),
                    author.required("author_name", author.text("author_name"))));
            author.refuseUnknown();
        }
        return authors;
    }

    private static SeedEvent seed(Fields fields) throws BadEntryException {
        return new SeedEvent(
                fields.required("signature_id", fields.id("signature_id")),
                Objects.requireNonNullElse(
                        Values.symbol("kind", fields.take("kind"), SeedKind.values()), SeedKind.ASSIGNMENT),
                fields.flag("deleted"),
                fields.whole("version"),
                fields.id("cluster_id"),
                fields.id("other_signature_id"));
    }
}
