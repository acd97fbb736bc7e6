/**
 * The Kafka cluster and schema registry as the user configured them, and the topics there.
 * Failures to reach them become one-line messages here.
 */
package byline.topology.cluster;
