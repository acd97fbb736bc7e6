package byline.cli.operate;

import static byline.cli.console.Counts.count;
import static byline.cli.operate.Report.quoted;

import byline.cli.console.JsonLine;
import byline.serdes.event.Event;
import byline.serdes.event.JsonLines;
import byline.topology.explain.Story;
import byline.topology.explain.Trace;

/** What {@code inspect} shows of one signature or paper. */
final class TraceReport {
    /** Enough for most events, and little of a vector. */
    private static final int EVENT_WIDTH = 400;

    private TraceReport() {}

    /** The trace with each event in the form that {@code ingest} takes. */
    static Report json(Trace trace) {
        return new Report()
                .line(JsonLine.of(
                        trace, value -> value instanceof Event event ? JsonLines.format(trace.block(), event) : null));
    }

    static Report text(Trace trace) {
        Report report = new Report();
        for (Story story : trace.entities()) {
            report.line(name(story) + " " + state(story));
            for (Story.Entry entry : story.events()) {
                report.line("  " + entry.origin() + (entry.inBundle() ? "" : ", not in the bundle yet"));
                report.line("    " + entry.outcome().explanation());
                report.line("    " + cut(JsonLines.format(trace.block(), entry.event())));
            }
            if (story.eventCount() > story.events().size()) {
                report.line("  and " + count(story.eventCount() - story.events().size(), "earlier losing event")
                        + "; --losers shows more");
            }
        }
        for (Trace.Refusal refusal : trace.refused()) {
            report.line("refused: " + refusal.reason()).line("  " + refusal.origin());
        }
        if (trace.refusedInBlock() > trace.refused().size()) {
            report.line("The block has " + count(trace.refusedInBlock(), "refused record")
                    + " in all; see byline dead-letters.");
        }
        if (!trace.blockHasEvents()) {
            report.line("No valid event has the block key " + quoted(trace.block()) + ". Keys are compared exactly.");
        }
        if (trace.bundleIsBehind()) {
            report.line("The bundle is behind the topics, and will say this once it has caught up; see byline status.");
        }
        if (trace.historyIsTrimmed()) {
            report.line("The topics' oldest records are gone, so the bundle may rest on events that are not shown.");
        }
        return report;
    }

    private static String name(Story story) {
        String kind = switch (story.kind()) {
            case SIGNATURE -> "signature";
            case METADATA -> "paper";
            case SPECTER, SPECTER2 -> story.kind() + " vector of";
            case ASSIGNMENT -> "assignment of";
            case PREDICTION -> "prediction for";
            case DISALLOW -> "disallowed pair";
            case EXCLUSION -> "exclusion";
            case ALTERED -> "altered mark of";
        };
        String other = story.otherId();
        return kind + " " + quoted(story.id()) + (other == null ? "" : ", " + quoted(other));
    }

    private static String state(Story story) {
        return switch (story.state()) {
            case PUBLISHED -> "is published";
            case WITHHELD -> "is withheld: " + story.reason();
            case DELETED -> "is deleted";
            case MISSING -> "has no valid event in this block";
        };
    }

    private static String cut(String line) {
        return line.codePointCount(0, line.length()) <= EVENT_WIDTH
                ? line
                : line.substring(0, line.offsetByCodePoints(0, EVENT_WIDTH)) + "... (--json has it whole)";
    }
}
