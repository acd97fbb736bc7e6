package byline.serdes.event;

import byline.serdes.EventType;
import org.jspecify.annotations.Nullable;

/** Sets or deletes one constraint on clustering. */
public record SeedEvent(
        String signatureId,
        SeedKind kind,
        boolean deleted,
        @Nullable Long version,
        @Nullable String clusterId,
        @Nullable String otherSignatureId)
        implements Event {

    public static SeedEvent assignment(String signatureId, String clusterId) {
        return new SeedEvent(signatureId, SeedKind.ASSIGNMENT, false, null, clusterId, null);
    }

    public static SeedEvent prediction(String signatureId, String clusterId) {
        return new SeedEvent(signatureId, SeedKind.PREDICTION, false, null, clusterId, null);
    }

    public static SeedEvent disallow(String signatureId, String otherSignatureId) {
        return new SeedEvent(signatureId, SeedKind.DISALLOW, false, null, null, otherSignatureId);
    }

    public static SeedEvent exclusion(String anchorSignatureId, String excludedSignatureId) {
        return new SeedEvent(anchorSignatureId, SeedKind.EXCLUSION, false, null, null, excludedSignatureId);
    }

    public static SeedEvent altered(String signatureId) {
        return new SeedEvent(signatureId, SeedKind.ALTERED, false, null, null, null);
    }

    /** Deletes an assignment, a prediction or an altered mark. For a pair, use {@link #asDelete}. */
    public static SeedEvent delete(String signatureId, SeedKind kind) {
        return new SeedEvent(signatureId, kind, true, null, null, null);
    }

    @Override
    public EventType type() {
        return EventType.SEED;
    }

    @Override
    public SeedEvent withVersion(@Nullable Long version) {
        return new SeedEvent(signatureId, kind, deleted, version, clusterId, otherSignatureId);
    }

    @Override
    public SeedEvent asDelete() {
        boolean pair = kind == SeedKind.DISALLOW || kind == SeedKind.EXCLUSION;
        return new SeedEvent(signatureId, kind, true, null, null, pair ? otherSignatureId : null);
    }
}
