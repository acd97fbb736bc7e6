package byline.serdes.check;

import byline.serdes.wire.AvroInput;
import byline.serdes.wire.UndecodableException;

/** Walks a {@code SignatureEvent}. */
final class SignatureRules {
    private SignatureRules() {}

    static CheckedEvent check(byte[] block, AvroInput in) throws UndecodableException, BadRecordException {
        byte[] id = Ids.read(in, "signature_id");
        Subject subject =
                new Subject(block, EntityKind.SIGNATURE, id, in.readBoolean("deleted"), in.readOptionalLong("version"));
        int bodyStart = in.position();
        int paperId = Ids.passOptional(in, "paper_id");
        int paperIdEnd = in.position();
        boolean positioned = in.present("author_position");
        if (positioned) {
            in.readLong("author_position");
        }
        Ids.passOptional(in, "author_first");
        Ids.passOptional(in, "author_middle");
        Ids.passOptional(in, "author_last");
        Ids.passOptional(in, "author_suffix");
        passTexts(in, "author_affiliations");
        Ids.passOptional(in, "author_orcid");
        Ids.passOptional(in, "author_email");
        passTexts(in, "source_author_ids");
        in.requireEnd();
        if (subject.deleted()) {
            return subject.withoutBody();
        }
        Ids.check("paper_id", in.bytes(), paperId, paperIdEnd);
        if (!positioned) {
            throw new BadRecordException("author_position is missing");
        }
        return subject.withBody(in.bytes(), bodyStart, in.position(), false);
    }

    private static void passTexts(AvroInput in, String field) throws UndecodableException {
        for (int count = in.readItemCount(field, 1); count > 0; count = in.readItemCount(field, 1)) {
            for (int i = 0; i < count; i++) {
                in.passText(field);
            }
        }
    }
}
