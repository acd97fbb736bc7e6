/**
 * The part of Confluent's Schema Registry API that Byline uses. One implementation speaks HTTP and one lives in
 * memory.
 */
package byline.serdes.registry;
