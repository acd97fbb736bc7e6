package byline.topology.model;

import byline.serdes.event.Event;

/** A record in an input topic. One that is not {@code valid} breaks a rule. */
public record Sent(String block, Event event, int partition, long offset, long timestamp, boolean valid) {
    public int topic() {
        return event.type().ordinal();
    }
}
