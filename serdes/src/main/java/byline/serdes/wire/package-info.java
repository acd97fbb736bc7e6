/**
 * Confluent's wire format and Avro's binary encoding, read with every claim checked. Records of other writer schemas
 * are rewritten in Byline's own encoding.
 */
package byline.serdes.wire;
