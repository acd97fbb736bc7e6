/**
 * Byline's events and their Avro schemas. This module is all that a Java producer needs, and knows nothing of the
 * rest.
 */
package byline.serdes;
