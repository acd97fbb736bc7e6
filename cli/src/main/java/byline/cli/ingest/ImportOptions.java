package byline.cli.ingest;

import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedKind;
import java.util.List;
import java.util.Optional;

/**
 * What S2AND's formats leave unsaid.
 *
 * @param models the accepted models, of which the first is taken for vectors that name none
 * @param seedsAs {@code ASSIGNMENT} or {@code PREDICTION}
 */
record ImportOptions(List<PaperPart> models, SeedKind seedsAs) {
    /** The model of vectors that name none, which the summary then states. Empty if no model is accepted. */
    Optional<PaperPart> assumedModel(Outbox outbox) {
        outbox.note(
                models.isEmpty()
                        ? "the vectors were not sent, because --embeddings is none"
                        : "vectors that name no model were sent as " + models.getFirst()
                                + ", the first of --embeddings");
        return models.stream().findFirst();
    }
}
