package byline.serdes.event;

import byline.serdes.EventType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets or deletes a paper's metadata or one of its vectors. The embedding is not copied: leave it unchanged. */
public record PaperEvent(
        String paperId,
        PaperPart part,
        boolean deleted,
        @Nullable Long version,
        @Nullable String title,
        boolean hasAbstract,
        @Nullable String venue,
        @Nullable String journalName,
        @Nullable Long year,
        @Nullable String predictedLanguage,
        @Nullable Boolean isReliable,
        List<PaperAuthor> authors,
        float[] embedding)
        implements Event {

    private static final float[] NO_VECTOR = {};

    public PaperEvent {
        authors = List.copyOf(authors);
    }

    /** Starts a paper's metadata. Its signatures are withheld unless it has an author. */
    public static Builder metadata(String paperId) {
        return new Builder(paperId);
    }

    public static PaperEvent vector(String paperId, PaperPart model, float[] embedding) {
        if (model == PaperPart.METADATA) {
            throw new IllegalArgumentException("a vector's part is SPECTER or SPECTER2");
        }
        return bare(paperId, model, false, embedding);
    }

    public static PaperEvent delete(String paperId, PaperPart part) {
        return bare(paperId, part, true, NO_VECTOR);
    }

    private static PaperEvent bare(String paperId, PaperPart part, boolean deleted, float[] embedding) {
        return new PaperEvent(
                paperId, part, deleted, null, null, false, null, null, null, null, null, List.of(), embedding);
    }

    @Override
    public EventType type() {
        return EventType.PAPER;
    }

    @Override
    public PaperEvent withVersion(@Nullable Long version) {
        return new PaperEvent(
                paperId,
                part,
                deleted,
                version,
                title,
                hasAbstract,
                venue,
                journalName,
                year,
                predictedLanguage,
                isReliable,
                authors,
                embedding);
    }

    @Override
    public PaperEvent asDelete() {
        return delete(paperId, part);
    }

    /** Compares the embedding by its values. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PaperEvent that && Arrays.deepEquals(fields(), that.fields());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(fields());
    }

    @Override
    public String toString() {
        return "PaperEvent" + Arrays.deepToString(fields());
    }

    private @Nullable Object[] fields() {
        return new @Nullable Object[] {
            paperId,
            part,
            deleted,
            version,
            title,
            hasAbstract,
            venue,
            journalName,
            year,
            predictedLanguage,
            isReliable,
            authors,
            embedding
        };
    }

    /** The fields of a paper's metadata. */
    public static final class Builder {
        private final String paperId;
        private final List<PaperAuthor> authors = new ArrayList<>();
        private @Nullable String title;
        private boolean hasAbstract;
        private @Nullable String venue;
        private @Nullable String journalName;
        private @Nullable Long year;
        private @Nullable String predictedLanguage;
        private @Nullable Boolean isReliable;

        private Builder(String paperId) {
            this.paperId = paperId;
        }

        public Builder title(@Nullable String title) {
            this.title = title;
            return this;
        }

        public Builder hasAbstract(boolean hasAbstract) {
            this.hasAbstract = hasAbstract;
            return this;
        }

        public Builder venue(@Nullable String venue) {
            this.venue = venue;
            return this;
        }

        public Builder journalName(@Nullable String journalName) {
            this.journalName = journalName;
            return this;
        }

        public Builder year(@Nullable Number year) {
            this.year = year == null ? null : year.longValue();
            return this;
        }

        /** Overrides S2AND's own detection of the language. */
        public Builder language(@Nullable String predictedLanguage, @Nullable Boolean isReliable) {
            this.predictedLanguage = predictedLanguage;
            this.isReliable = isReliable;
            return this;
        }

        public Builder author(long position, String name) {
            authors.add(new PaperAuthor(position, name));
            return this;
        }

        /** Adds authors whose positions count on from the number already added. */
        public Builder authors(String... names) {
            for (String name : names) {
                author(authors.size(), name);
            }
            return this;
        }

        public PaperEvent build() {
            return new PaperEvent(
                    paperId,
                    PaperPart.METADATA,
                    false,
                    null,
                    title,
                    hasAbstract,
                    venue,
                    journalName,
                    year,
                    predictedLanguage,
                    isReliable,
                    authors,
                    NO_VECTOR);
        }
    }
}
