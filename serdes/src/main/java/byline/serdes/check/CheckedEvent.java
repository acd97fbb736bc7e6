package byline.serdes.check;

import org.jspecify.annotations.Nullable;

/**
 * An event that passed every check, still as bytes. All text is valid UTF-8.
 *
 * <p>The body is {@code bytes[bodyStart, bodyEnd)}, usually a slice of the record as it arrived. It is part of the
 * stored state's format. It is empty for a delete, a pair and an altered mark. Otherwise it holds:
 *
 * <ul>
 *   <li>for a signature, the Avro encoding of its fields from {@code paper_id} to {@code source_author_ids};
 *   <li>for metadata, the Avro encoding of its fields from {@code title} to {@code authors}, with the authors in order
 *       of position and those with blank names left out;
 *   <li>for a vector, its little-endian float32 values and nothing else;
 *   <li>for an assignment or a prediction, the cluster id's UTF-8 and nothing else.
 * </ul>
 *
 * @param id the signature's or paper's id; of a disallowed pair, the smaller by unsigned bytes
 * @param otherId the second id of a pair, and otherwise empty
 * @param authored whether this sets metadata with at least one author whose name is not blank
 */
public record CheckedEvent(
        byte[] block,
        EntityKind kind,
        byte[] id,
        byte[] otherId,
        boolean deleted,
        @Nullable Long version,
        boolean authored,
        byte[] bytes,
        int bodyStart,
        int bodyEnd) {}
