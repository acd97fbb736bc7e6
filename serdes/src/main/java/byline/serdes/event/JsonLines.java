package byline.serdes.event;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes events in the JSON Lines form that {@code byline ingest} reads. */
public final class JsonLines {
    private static final JsonFactory JSON = new JsonFactory();

    private final JsonGenerator json;

    private JsonLines(JsonGenerator json) {
        this.json = json;
    }

    /** One line, without its line break. Fields that have their default are left out. */
    public static String format(String block, Event event) {
        StringWriter line = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(line)) {
            json.writeStartObject();
            json.writeStringField("block", block);
            json.writeStringField("type", event.type().label());
            new JsonLines(json).fields(event);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString();
    }

    private void fields(Event event) throws IOException {
        switch (event) {
            case SignatureEvent signature -> signature(signature);
            case PaperEvent paper -> paper(paper);
            case SeedEvent seed -> seed(seed);
        }
    }

    private void signature(SignatureEvent event) throws IOException {
        field("signature_id", event.signatureId());
        rank(event);
        field("paper_id", event.paperId());
        field("author_position", event.authorPosition());
        field("author_first", event.authorFirst());
        field("author_middle", event.authorMiddle());
        field("author_last", event.authorLast());
        field("author_suffix", event.authorSuffix());
        texts("author_affiliations", event.authorAffiliations());
        field("author_orcid", event.authorOrcid());
        field("author_email", event.authorEmail());
        texts("source_author_ids", event.sourceAuthorIds());
    }

    private void paper(PaperEvent event) throws IOException {
        field("paper_id", event.paperId());
        field("part", event.part() == PaperPart.METADATA ? null : event.part().name());
        rank(event);
        field("title", event.title());
        flag("has_abstract", event.hasAbstract());
        field("venue", event.venue());
        field("journal_name", event.journalName());
        field("year", event.year());
        field("predicted_language", event.predictedLanguage());
        field("is_reliable", event.isReliable());
        if (!event.authors().isEmpty()) {
            json.writeArrayFieldStart("authors");
            for (PaperAuthor author : event.authors()) {
                json.writeStartObject();
                field("position", author.position());
                field("author_name", author.authorName());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        if (event.embedding().length > 0) {
            json.writeArrayFieldStart("embedding");
            for (float value : event.embedding()) {
                // Readers round to a double first, and only a float's exact double always survives that.
                json.writeNumber((double) value);
            }
            json.writeEndArray();
        }
    }

    private void seed(SeedEvent event) throws IOException {
        field("signature_id", event.signatureId());
        field("kind", event.kind() == SeedKind.ASSIGNMENT ? null : event.kind().name());
        rank(event);
        field("cluster_id", event.clusterId());
        field("other_signature_id", event.otherSignatureId());
    }

    private void rank(Event event) throws IOException {
        flag("deleted", event.deleted());
        field("version", event.version());
    }

    private void flag(String name, boolean set) throws IOException {
        field(name, set ? true : null);
    }

    private void field(String name, @Nullable Object scalar) throws IOException {
        if (scalar != null) {
            json.writeObjectField(name, scalar);
        }
    }

    private void texts(String name, List<String> texts) throws IOException {
        if (!texts.isEmpty()) {
            json.writeFieldName(name);
            json.writeArray(texts.toArray(String[]::new), 0, texts.size());
        }
    }
}
