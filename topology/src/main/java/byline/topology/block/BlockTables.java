package byline.topology.block;

import byline.serdes.check.EntityKind;
import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Withheld;
import byline.sinks.table.Table;
import byline.sinks.table.TableWriter;
import java.util.Set;
import java.util.concurrent.Executor;

/** Resolves a snapshot's references into tables, in one pass over it, holding only keys in memory. */
final class BlockTables {
    private final Snapshot snapshot;
    private final TableSink sink;
    private final Citations citations = new Citations();
    private final TwoThreads threads = new TwoThreads();
    private long withheldPapers;
    private long withheldVectors;

    BlockTables(Snapshot snapshot, TableSink sink) {
        this.snapshot = snapshot;
        this.sink = sink;
    }

    /**
     * Writes the wanted tables and the seed tables, which are small and depend on nearly everything.
     *
     * @return the published signatures
     */
    IdSet write(Set<Table> wanted) {
        boolean signaturesWanted = wanted.contains(Table.SIGNATURES);
        try (SignatureRows signatures = new SignatureRows()) {
            snapshot.scan(EntityKind.SIGNATURE, entity -> {
                if (!entity.isDeleted()) {
                    Citations.Citation citation = citations.add(entity);
                    if (signaturesWanted) {
                        signatures.add(citation, entity);
                    }
                }
            });
            boolean papersWanted = wanted.contains(Table.PAPERS) || wanted.contains(Table.PAPER_AUTHORS);
            Executor second = papersWanted ? snapshot.secondThread() : null;
            // The vectors need to know which papers are published. The marks say so long before the bodies would.
            resolvePapers(papersWanted && second == null);
            IdSet published = citations.publishedSignatures();
            citations.reportWithheld(sink);
            Runnable rest = () -> {
                if (second != null) {
                    resolvePapers(true);
                }
                threads.stopIfFailed();
                new SeedTables(snapshot, published).settle().write(sink);
                if (signaturesWanted) {
                    signatures.write(snapshot.block(), sink);
                }
            };
            threads.run(rest, () -> writeVectors(wanted), second == null ? Runnable::run : second);
            return published;
        }
    }

    private void resolvePapers(boolean write) {
        withheldPapers = 0;
        if (write) {
            TableWriter papers = sink.begin(Table.PAPERS);
            TableWriter authors = sink.begin(Table.PAPER_AUTHORS);
            snapshot.scan(EntityKind.METADATA, paper -> {
                threads.stopIfFailed();
                if (resolve(paper)) {
                    Rows.paper(paper, papers, authors);
                }
            });
            sink.end(papers);
            sink.end(authors);
        } else {
            snapshot.scanPaperMarks(this::resolve);
        }
        sink.withhold(Withheld.PAPERS, withheldPapers);
    }

    private boolean resolve(Entity paper) {
        if (paper.isDeleted()) {
            return false;
        }
        boolean published = citations.resolve(paper);
        withheldPapers += published ? 0 : 1;
        return published;
    }

    private void writeVectors(Set<Table> wanted) {
        for (Table model : snapshot.embeddings().models()) {
            if (wanted.contains(model)) {
                writeVectors(model);
            }
        }
    }

    private void writeVectors(Table model) {
        boolean first = model == Table.SPECTER;
        withheldVectors = 0;
        TableWriter vectors = sink.begin(model);
        snapshot.scan(first ? EntityKind.SPECTER : EntityKind.SPECTER2, vector -> {
            threads.stopIfFailed();
            if (vector.isDeleted()) {
                return;
            }
            if (citations.isPaperPublished(vector.id())) {
                Rows.vector(vector, vectors);
            } else {
                withheldVectors++;
            }
        });
        sink.end(vectors);
        sink.withhold(first ? Withheld.SPECTER_VECTORS : Withheld.SPECTER2_VECTORS, withheldVectors);
    }
}
