/**
 * Events as Java records, with Kafka serializers for them. This is the view for producers and for tools; the topology
 * reads bytes.
 */
package byline.serdes.event;
