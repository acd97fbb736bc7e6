package byline.serdes.event;

import byline.serdes.EventType;
import byline.serdes.wire.AvroInput;
import byline.serdes.wire.AvroOutput;
import byline.serdes.wire.UndecodableException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Events to and from the binary encoding of their schemas. */
final class EventEncoding {
    private EventEncoding() {}

    static void write(Event event, AvroOutput out) {
        switch (event) {
            case SignatureEvent signature -> writeSignature(signature, out);
            case PaperEvent paper -> writePaper(paper, out);
            case SeedEvent seed -> writeSeed(seed, out);
        }
    }

    static Event read(EventType type, AvroInput in) throws UndecodableException {
        Event event = switch (type) {
            case SIGNATURE -> readSignature(in);
            case PAPER -> readPaper(in);
            case SEED -> readSeed(in);
        };
        in.requireEnd();
        return event;
    }

    private static void writeSignature(SignatureEvent event, AvroOutput out) {
        out.writeString(event.signatureId());
        writeRank(event, out);
        out.writeOptionalString(event.paperId());
        out.writeOptionalLong(event.authorPosition());
        out.writeOptionalString(event.authorFirst());
        out.writeOptionalString(event.authorMiddle());
        out.writeOptionalString(event.authorLast());
        out.writeOptionalString(event.authorSuffix());
        out.writeArray(event.authorAffiliations(), out::writeString);
        out.writeOptionalString(event.authorOrcid());
        out.writeOptionalString(event.authorEmail());
        out.writeArray(event.sourceAuthorIds(), out::writeString);
    }

    private static SignatureEvent readSignature(AvroInput in) throws UndecodableException {
        return new SignatureEvent(
                in.readString("signature_id"),
                in.readBoolean("deleted"),
                in.readOptionalLong("version"),
                optionalString(in, "paper_id"),
                in.readOptionalLong("author_position"),
                optionalString(in, "author_first"),
                optionalString(in, "author_middle"),
                optionalString(in, "author_last"),
                optionalString(in, "author_suffix"),
                list(in, "author_affiliations", in::readString),
                optionalString(in, "author_orcid"),
                optionalString(in, "author_email"),
                list(in, "source_author_ids", in::readString));
    }

    private static void writePaper(PaperEvent event, AvroOutput out) {
        out.writeString(event.paperId());
        out.writeLong(event.part().ordinal());
        writeRank(event, out);
        out.writeOptionalString(event.title());
        out.writeBoolean(event.hasAbstract());
        out.writeOptionalString(event.venue());
        out.writeOptionalString(event.journalName());
        out.writeOptionalLong(event.year());
        out.writeOptionalString(event.predictedLanguage());
        Boolean reliable = event.isReliable();
        out.writePresent(reliable != null);
        if (reliable != null) {
            out.writeBoolean(reliable);
        }
        out.writeArray(event.authors(), author -> {
            out.writeLong(author.position());
            out.writeString(author.authorName());
        });
        if (event.embedding().length > 0) {
            out.writeLong(event.embedding().length);
            out.writeFloats(event.embedding());
        }
        out.writeLong(0);
    }

    private static PaperEvent readPaper(AvroInput in) throws UndecodableException {
        return new PaperEvent(
                in.readString("paper_id"),
                symbol(in, "part", PaperPart.values()),
                in.readBoolean("deleted"),
                in.readOptionalLong("version"),
                optionalString(in, "title"),
                in.readBoolean("has_abstract"),
                optionalString(in, "venue"),
                optionalString(in, "journal_name"),
                in.readOptionalLong("year"),
                optionalString(in, "predicted_language"),
                in.present("is_reliable") ? in.readBoolean("is_reliable") : null,
                list(in, "authors", field -> new PaperAuthor(in.readLong(field), in.readString(field))),
                floats(in.readFloats("embedding")));
    }

    private static void writeSeed(SeedEvent event, AvroOutput out) {
        out.writeString(event.signatureId());
        out.writeLong(event.kind().ordinal());
        writeRank(event, out);
        out.writeOptionalString(event.clusterId());
        out.writeOptionalString(event.otherSignatureId());
    }

    private static SeedEvent readSeed(AvroInput in) throws UndecodableException {
        return new SeedEvent(
                in.readString("signature_id"),
                symbol(in, "kind", SeedKind.values()),
                in.readBoolean("deleted"),
                in.readOptionalLong("version"),
                optionalString(in, "cluster_id"),
                optionalString(in, "other_signature_id"));
    }

    private static void writeRank(Event event, AvroOutput out) {
        out.writeBoolean(event.deleted());
        out.writeOptionalLong(event.version());
    }

    private static @Nullable String optionalString(AvroInput in, String field) throws UndecodableException {
        return in.present(field) ? in.readString(field) : null;
    }

    private static <T> T symbol(AvroInput in, String field, T[] symbols) throws UndecodableException {
        return symbols[in.readChoice(field, symbols.length)];
    }

    private static float[] floats(ByteBuffer bytes) {
        float[] values = new float[bytes.remaining() / Float.BYTES];
        bytes.asFloatBuffer().get(values);
        return values;
    }

    interface Item<T> {
        T read(String field) throws UndecodableException;
    }

    static <T> List<T> list(AvroInput in, String field, Item<T> item) throws UndecodableException {
        List<T> items = new ArrayList<>();
        for (int count = in.readItemCount(field, 1); count > 0; count = in.readItemCount(field, 1)) {
            for (int i = 0; i < count; i++) {
                items.add(item.read(field));
            }
        }
        return items;
    }
}
