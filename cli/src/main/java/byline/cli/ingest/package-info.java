/**
 * Turns files into events. Each format is a {@code Source} that hands events to the {@code Outbox}, which checks and
 * sends them.
 */
package byline.cli.ingest;
