package byline.topology.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.serdes.check.BodyReader;
import byline.serdes.check.EntityKind;
import byline.serdes.event.Event;
import byline.serdes.event.PaperAuthor;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import byline.topology.block.Entity;
import byline.topology.block.Id;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns an entity back into the event that says the same. Authors with blank names do not come back. */
final class Events {
    private Events() {}

    static Event of(EntityKind kind, Entity entity) {
        String id = firstId(kind, entity.id());
        Event event = switch (Entity.topicOf(kind)) {
            case SIGNATURE -> entity.isDeleted() ? SignatureEvent.delete(id) : signature(id, entity.body());
            case PAPER -> paper(id, PaperPart.valueOf(kind.name()), entity);
            case SEED -> seed(id, kind, entity);
        };
        return event.withVersion(entity.versionOrNull());
    }

    static String firstId(EntityKind kind, Id id) {
        return (kind.isPair() ? id.firstOfPair() : id).toString();
    }

    static @Nullable String otherId(EntityKind kind, Id id) {
        return kind.isPair() ? id.secondOfPair().toString() : null;
    }

    private static SignatureEvent signature(String id, BodyReader body) {
        return new SignatureEvent(
                id,
                false,
                null,
                optionalText(body), // paper_id
                optionalLong(body), // author_position
                optionalText(body), // author_first
                optionalText(body), // author_middle
                optionalText(body), // author_last
                optionalText(body), // author_suffix
                list(body, Events::text), // author_affiliations
                optionalText(body), // author_orcid
                optionalText(body), // author_email
                list(body, Events::text)); // source_author_ids
    }

    private static PaperEvent paper(String id, PaperPart part, Entity entity) {
        if (entity.isDeleted()) {
            return PaperEvent.delete(id, part);
        }
        if (part != PaperPart.METADATA) {
            FloatBuffer values =
                    wholeBody(entity).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
            float[] vector = new float[values.remaining()];
            values.get(vector);
            return PaperEvent.vector(id, part, vector);
        }
        BodyReader body = entity.body();
        return new PaperEvent(
                id,
                part,
                false,
                null,
                optionalText(body), // title
                body.readBoolean(), // has_abstract
                optionalText(body), // venue
                optionalText(body), // journal_name
                optionalLong(body), // year
                optionalText(body), // predicted_language
                body.present() ? body.readBoolean() : null, // is_reliable
                list(body, author -> new PaperAuthor(author.readLong(), text(author))),
                new float[0]);
    }

    private static SeedEvent seed(String id, EntityKind kind, Entity entity) {
        ByteBuffer body = wholeBody(entity);
        String cluster = body.hasRemaining() ? UTF_8.decode(body).toString() : null;
        return new SeedEvent(
                id, SeedKind.valueOf(kind.name()), entity.isDeleted(), null, cluster, otherId(kind, entity.id()));
    }

    private static ByteBuffer wholeBody(Entity entity) {
        return ByteBuffer.wrap(entity.bytes(), entity.bodyStart(), entity.end() - entity.bodyStart());
    }

    private static <T> List<T> list(BodyReader body, Function<BodyReader, T> item) {
        List<T> items = new ArrayList<>();
        for (long count = body.readItemCount(); count > 0; count = body.readItemCount()) {
            for (long i = 0; i < count; i++) {
                items.add(item.apply(body));
            }
        }
        return items;
    }

    private static @Nullable Long optionalLong(BodyReader body) {
        return body.present() ? body.readLong() : null;
    }

    private static @Nullable String optionalText(BodyReader body) {
        return body.present() ? text(body) : null;
    }

    private static String text(BodyReader body) {
        int length = body.readLength();
        return new String(body.bytes(), body.take(length), length, UTF_8);
    }
}
