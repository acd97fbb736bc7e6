package byline.serdes.event;

import byline.serdes.EventType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets or deletes one author mention. */
public record SignatureEvent(
        String signatureId,
        boolean deleted,
        @Nullable Long version,
        @Nullable String paperId,
        @Nullable Long authorPosition,
        @Nullable String authorFirst,
        @Nullable String authorMiddle,
        @Nullable String authorLast,
        @Nullable String authorSuffix,
        List<String> authorAffiliations,
        @Nullable String authorOrcid,
        @Nullable String authorEmail,
        List<String> sourceAuthorIds)
        implements Event {

    public SignatureEvent {
        authorAffiliations = List.copyOf(authorAffiliations);
        sourceAuthorIds = List.copyOf(sourceAuthorIds);
    }

    /** Starts a signature from its required fields. */
    public static Builder builder(String signatureId, String paperId, long authorPosition) {
        return new Builder(signatureId, paperId, authorPosition);
    }

    public static SignatureEvent delete(String signatureId) {
        return new SignatureEvent(
                signatureId, true, null, null, null, null, null, null, null, List.of(), null, null, List.of());
    }

    @Override
    public EventType type() {
        return EventType.SIGNATURE;
    }

    @Override
    public SignatureEvent withVersion(@Nullable Long version) {
        return new SignatureEvent(
                signatureId,
                deleted,
                version,
                paperId,
                authorPosition,
                authorFirst,
                authorMiddle,
                authorLast,
                authorSuffix,
                authorAffiliations,
                authorOrcid,
                authorEmail,
                sourceAuthorIds);
    }

    @Override
    public SignatureEvent asDelete() {
        return delete(signatureId);
    }

    /** The optional fields of a signature. */
    public static final class Builder {
        private final String signatureId;
        private final String paperId;
        private final long position;
        private @Nullable String first;
        private @Nullable String middle;
        private @Nullable String last;
        private @Nullable String suffix;
        private List<String> affiliations = List.of();
        private @Nullable String orcid;
        private @Nullable String email;
        private List<String> sourceAuthorIds = List.of();

        private Builder(String signatureId, String paperId, long position) {
            this.signatureId = signatureId;
            this.paperId = paperId;
            this.position = position;
        }

        public Builder name(@Nullable String first, @Nullable String middle, @Nullable String last) {
            this.first = first;
            this.middle = middle;
            this.last = last;
            return this;
        }

        public Builder suffix(@Nullable String suffix) {
            this.suffix = suffix;
            return this;
        }

        public Builder affiliations(List<String> affiliations) {
            this.affiliations = affiliations;
            return this;
        }

        public Builder orcid(@Nullable String orcid) {
            this.orcid = orcid;
            return this;
        }

        public Builder email(@Nullable String email) {
            this.email = email;
            return this;
        }

        public Builder sourceAuthorIds(List<String> sourceAuthorIds) {
            this.sourceAuthorIds = sourceAuthorIds;
            return this;
        }

        public SignatureEvent build() {
            return new SignatureEvent(
                    signatureId,
                    false,
                    null,
                    paperId,
                    position,
                    first,
                    middle,
                    last,
                    suffix,
                    affiliations,
                    orcid,
                    email,
                    sourceAuthorIds);
        }
    }
}
