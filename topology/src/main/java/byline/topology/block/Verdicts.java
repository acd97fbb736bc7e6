package byline.topology.block;

import byline.serdes.check.EntityKind;

/** Which of a snapshot's live entities its tables would hold, found without writing them. */
public final class Verdicts {
    private final Citations citations = new Citations();
    private final IdSet signatures;
    private final SeedTables seeds;

    public Verdicts(Snapshot snapshot) {
        snapshot.scan(EntityKind.SIGNATURE, signature -> {
            if (!signature.isDeleted()) {
                citations.add(signature);
            }
        });
        snapshot.scanPaperMarks(paper -> {
            if (!paper.isDeleted()) {
                citations.resolve(paper);
            }
        });
        signatures = citations.publishedSignatures();
        seeds = new SeedTables(snapshot, signatures).settle();
    }

    /** Whether an entity that is not deleted is published. Of a signature or metadata, any id may be asked. */
    public boolean isPublished(EntityKind kind, Id id) {
        return switch (kind) {
            case SIGNATURE -> signatures.contains(id);
            case METADATA, SPECTER, SPECTER2 -> citations.isPaperPublished(id);
            case ASSIGNMENT -> seeds.isAssigned(id);
            case PREDICTION -> seeds.hasSeed(id) && !seeds.isAssigned(id);
            case DISALLOW, EXCLUSION -> seeds.isPairPublished(id);
            case ALTERED -> seeds.hasSeed(id);
        };
    }
}
