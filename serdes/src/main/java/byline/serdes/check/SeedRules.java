package byline.serdes.check;

import byline.serdes.wire.AvroInput;
import byline.serdes.wire.UndecodableException;
import byline.serdes.wire.Utf8;
import java.util.Arrays;

/** Walks a {@code SeedEvent}. */
final class SeedRules {
    /** In the order of the schema's symbols. */
    private static final EntityKind[] KINDS = {
        EntityKind.ASSIGNMENT, EntityKind.DISALLOW, EntityKind.ALTERED, EntityKind.EXCLUSION, EntityKind.PREDICTION
    };

    private SeedRules() {}

    static CheckedEvent check(byte[] block, AvroInput in) throws UndecodableException, BadRecordException {
        byte[] id = Ids.read(in, "signature_id");
        EntityKind kind = KINDS[in.readChoice("kind", KINDS.length)];
        Subject subject = new Subject(block, kind, id, in.readBoolean("deleted"), in.readOptionalLong("version"));
        int cluster = Ids.passOptional(in, "cluster_id");
        int clusterEnd = in.position();
        int other = Ids.passOptional(in, "other_signature_id");
        in.requireEnd();
        if (kind.isPair()) {
            byte[] otherId = Ids.copy("other_signature_id", in.bytes(), other, in.position());
            if (Arrays.equals(id, otherId)) {
                throw new BadRecordException("other_signature_id equals signature_id", Utf8.show(id, 0, id.length));
            }
            return subject.pairedWith(otherId);
        }
        if (subject.deleted() || kind == EntityKind.ALTERED) {
            return subject.withoutBody();
        }
        Ids.check("cluster_id", in.bytes(), cluster, clusterEnd);
        return subject.withBody(in.bytes(), cluster, clusterEnd, false);
    }
}
