package byline.cli.ingest;

import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import byline.serdes.wire.Utf8;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/**
 * Gives S2AND's papers and seeds the blocks that they lack. Signatures come first; a paper then goes to each block that
 * cites it, and a seed to its signature's block.
 */
final class Router {
    private final Outbox outbox;
    private final SeedKind seedsAs;
    private final BlockIndex papers = new BlockIndex();
    private final BlockIndex signatures = new BlockIndex();
    private long papersSent;

    Router(Outbox outbox, SeedKind seedsAs) {
        this.outbox = outbox;
        this.seedsAs = seedsAs;
    }

    void signature(String block, SignatureEvent signature) throws BadEntryException, IOException {
        outbox.send(block, signature);
        signatures.add(signature.signatureId(), block);
        papers.add(Objects.requireNonNull(signature.paperId()), block);
    }

    void paper(PaperEvent paper) throws BadEntryException {
        List<String> blocks = papers.blocksOf(paper.paperId());
        for (String block : blocks) {
            outbox.send(block, paper);
        }
        boolean metadata = paper.part() == PaperPart.METADATA;
        if (blocks.isEmpty()) {
            outbox.tally((metadata ? "papers" : "vectors") + " left out because no signature cites their paper", 1);
        } else if (metadata) {
            papersSent++;
        }
    }

    void seed(String signatureId, String clusterId) throws BadEntryException {
        constraint(new SeedEvent(signatureId, seedsAs, false, null, clusterId, null));
    }

    void constraint(SeedEvent seed) throws BadEntryException {
        List<String> blocks = blocksOf(seed.signatureId());
        if (seed.otherSignatureId() != null) {
            blocks.retainAll(blocksOf(seed.otherSignatureId()));
        }
        for (String block : blocks) {
            outbox.send(block, seed);
        }
        if (blocks.isEmpty()) {
            outbox.remark("skipped the pair " + Utf8.show(seed.signatureId()) + ", "
                    + Utf8.show(String.valueOf(seed.otherSignatureId())) + ": it spans two blocks");
            outbox.tally("pairs skipped because they span two blocks, which are never clustered together", 1);
        }
    }

    /** Says how many cited papers never came. */
    void finish() {
        outbox.tally(
                "cited papers that were not sent, whose signatures will be withheld until they arrive",
                papers.ids() - papersSent);
    }

    boolean knows(String signatureId) {
        return !signatures.blocksOf(signatureId).isEmpty();
    }

    List<String> blocksOf(String signatureId) throws BadEntryException {
        List<String> blocks = signatures.blocksOf(signatureId);
        if (blocks.isEmpty()) {
            throw new BadEntryException(
                    "signature " + Utf8.show(signatureId) + " is not among those sent, so its block is unknown");
        }
        return blocks;
    }
}
