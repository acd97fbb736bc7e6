package byline.serdes.check;

import byline.serdes.wire.AvroInput;
import byline.serdes.wire.UndecodableException;
import java.nio.ByteBuffer;

/** Walks a {@code PaperEvent}. Fields that do not belong to its part must decode, and are otherwise ignored. */
final class PaperRules {
    /** In the order of the schema's symbols. */
    private static final EntityKind[] PARTS = {EntityKind.METADATA, EntityKind.SPECTER, EntityKind.SPECTER2};

    private final AcceptedVectors accepted;
    private final AuthorList authors = new AuthorList();

    PaperRules(AcceptedVectors accepted) {
        this.accepted = accepted;
    }

    CheckedEvent check(byte[] block, AvroInput in) throws UndecodableException, BadRecordException {
        byte[] id = Ids.read(in, "paper_id");
        EntityKind part = PARTS[in.readChoice("part", PARTS.length)];
        Subject subject = new Subject(block, part, id, in.readBoolean("deleted"), in.readOptionalLong("version"));
        int bodyStart = in.position();
        long year = passDescription(in);
        authors.read(in);
        ByteBuffer vector = in.readFloats("embedding");
        in.requireEnd();
        if (part != EntityKind.METADATA && !accepted.models().contains(part)) {
            throw new BadRecordException("part is a model that --embeddings does not list", part.name());
        }
        if (subject.deleted()) {
            return subject.withoutBody();
        }
        if (part != EntityKind.METADATA) {
            checkVector(vector);
            return subject.withBody(
                    vector.array(),
                    vector.arrayOffset() + vector.position(),
                    vector.arrayOffset() + vector.limit(),
                    false);
        }
        if (year != (int) year) {
            throw new BadRecordException("year is outside int32", Long.toString(year));
        }
        return authors.finish(subject, in.bytes(), bodyStart);
    }

    /** Passes the fields from the title to the authors, and returns the year, or 0 if there is none. */
    private static long passDescription(AvroInput in) throws UndecodableException {
        Ids.passOptional(in, "title");
        in.readBoolean("has_abstract");
        Ids.passOptional(in, "venue");
        Ids.passOptional(in, "journal_name");
        long year = in.present("year") ? in.readLong("year") : 0;
        Ids.passOptional(in, "predicted_language");
        if (in.present("is_reliable")) {
            in.readBoolean("is_reliable");
        }
        return year;
    }

    private void checkVector(ByteBuffer vector) throws BadRecordException {
        int dimension = vector.remaining() / Float.BYTES;
        if (dimension != accepted.dimension()) {
            throw new BadRecordException(
                    "embedding does not have " + accepted.dimension() + " values", Integer.toString(dimension));
        }
        if (!AvroInput.areFinite(vector)) {
            for (int i = 0; i < dimension; i++) {
                float value = vector.getFloat(vector.position() + i * Float.BYTES);
                if (!Float.isFinite(value)) {
                    throw new BadRecordException(
                            "embedding holds a value that is not finite", value + " at index " + i);
                }
            }
        }
    }
}
