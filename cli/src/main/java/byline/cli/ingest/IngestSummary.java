package byline.cli.ingest;

import static byline.cli.console.Counts.count;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What {@code ingest} sent.
 *
 * @param papers metadata events: a paper counts once for each block that cites it
 * @param notes what the user should know although nothing is wrong with any one entry
 */
public record IngestSummary(
        long events,
        long signatures,
        long papers,
        long vectors,
        long seeds,
        long badEntries,
        List<String> notes,
        Duration seconds) {

    /** The summary for people: one line, and one more for each note. */
    public String text() {
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "Sent %s in %.1f s: %s, %s, %s, %s.",
                count(events, "event"),
                seconds.toMillis() / 1000.0,
                count(signatures, "signature"),
                count(papers, "paper"),
                count(vectors, "vector"),
                count(seeds, "seed change")));
        if (badEntries > 0) {
            text.append(String.format(
                    Locale.ROOT, " Left out %,d bad %s.", badEntries, badEntries == 1 ? "entry" : "entries"));
        }
        notes.forEach(note -> text.append("\nNote: ").append(note).append('.'));
        return text.toString();
    }
}
