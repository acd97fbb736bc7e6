/**
 * Decides whether a Kafka record is a valid event. It works on the record's bytes in place, since every event passes
 * through here.
 */
package byline.serdes.check;
