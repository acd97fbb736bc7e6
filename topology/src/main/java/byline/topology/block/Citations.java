package byline.topology.block;

import byline.sinks.commit.TableSink;
import byline.sinks.manifest.Withheld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which paper each live signature cites, and so which signatures and papers are published. */
final class Citations {
    /** A live signature. */
    record Citation(Id signature, Paper paper) {
        boolean isPublished() {
            return paper.authored;
        }
    }

    /** A cited paper. */
    static final class Paper {
        private boolean arrived;
        private boolean authored;
    }

    private static final Paper UNCITED = new Paper();

    private final List<Citation> bySignature = new ArrayList<>();
    private final Map<Id, Paper> papers = new HashMap<>();

    /** Adds a live signature. They come in the order of their ids. */
    Citation add(Entity signature) {
        Paper paper = papers.computeIfAbsent(signature.citedPaper().copy(), id -> new Paper());
        Citation citation = new Citation(signature.id().copy(), paper);
        bySignature.add(citation);
        return citation;
    }

    /** Notes a paper's live metadata, after all signatures, and returns whether the paper is published. */
    boolean resolve(Entity metadata) {
        Paper paper = papers.get(metadata.id());
        if (paper == null) {
            return false;
        }
        paper.arrived = true;
        paper.authored = metadata.isAuthored();
        return paper.authored;
    }

    boolean isPaperPublished(Id paper) {
        return papers.getOrDefault(paper, UNCITED).authored;
    }

    IdSet publishedSignatures() {
        List<Id> published = new ArrayList<>(bySignature.size());
        for (Citation citation : bySignature) {
            if (citation.isPublished()) {
                published.add(citation.signature);
            }
        }
        return new IdSet(published);
    }

    void reportWithheld(TableSink sink) {
        long withoutPaper = 0;
        long withoutAuthors = 0;
        for (Citation citation : bySignature) {
            if (!citation.paper.arrived) {
                withoutPaper++;
            } else if (!citation.paper.authored) {
                withoutAuthors++;
            }
        }
        sink.withhold(Withheld.SIGNATURES_WITHOUT_PAPER, withoutPaper);
        sink.withhold(Withheld.SIGNATURES_WITHOUT_AUTHORS, withoutAuthors);
    }
}
