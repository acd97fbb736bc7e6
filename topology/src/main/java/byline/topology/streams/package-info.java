/** The Kafka Streams topology: check, repartition, apply, refresh, and list in the root manifest. Start at {@link BlockTopology}. */
package byline.topology.streams;
