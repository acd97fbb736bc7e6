package byline.topology.block;

import byline.serdes.check.BodyReader;
import byline.sinks.table.TableWriter;
import java.nio.charset.StandardCharsets;

/** Copies events' Avro bodies into table rows, bytes to bytes. */
final class Rows {
    private static final byte[] HAS_ABSTRACT = "Has Abstract".getBytes(StandardCharsets.UTF_8);

    private Rows() {}

    static void id(Id id, TableWriter row) {
        row.text(id.bytes(), id.start(), id.length());
    }

    static void signature(Id id, BodyReader body, byte[] block, TableWriter row) {
        id(id, row);
        optionalText(body, row); // paper_id
        body.present();
        long position = body.readLong();
        optionalText(body, row); // author_first
        optionalText(body, row); // author_middle
        optionalText(body, row); // author_last
        optionalText(body, row); // author_suffix
        texts(body, row); // author_affiliations
        optionalText(body, row); // author_orcid
        row.int64(position);
        row.text(block);
        optionalText(body, row); // author_email
        texts(body, row); // source_author_ids
    }

    static void paper(Entity paper, TableWriter row, TableWriter authors) {
        BodyReader body = paper.body();
        id(paper.id(), row);
        optionalText(body, row); // title
        row.text(HAS_ABSTRACT, 0, body.readBoolean() ? HAS_ABSTRACT.length : 0);
        optionalText(body, row); // venue
        optionalText(body, row); // journal_name
        if (body.present()) {
            row.int64(body.readLong()); // year
        } else {
            row.missing();
        }
        optionalText(body, row); // predicted_language
        if (body.present()) {
            row.bool(body.readBoolean()); // is_reliable
        } else {
            row.missing();
        }
        authors(paper.id(), body, authors);
    }

    static void vector(Entity vector, TableWriter row) {
        id(vector.id(), row);
        row.vector(vector.bytes(), vector.bodyStart(), vector.end() - vector.bodyStart());
    }

    private static void authors(Id paper, BodyReader body, TableWriter rows) {
        for (long count = body.readItemCount(); count > 0; count = body.readItemCount()) {
            for (long i = 0; i < count; i++) {
                id(paper, rows);
                rows.int64(body.readLong());
                text(body, rows);
            }
        }
    }

    private static void optionalText(BodyReader body, TableWriter row) {
        if (body.present()) {
            text(body, row);
        } else {
            row.missing();
        }
    }

    private static void text(BodyReader body, TableWriter row) {
        int length = body.readLength();
        row.text(body.bytes(), body.take(length), length);
    }

    private static void texts(BodyReader body, TableWriter row) {
        for (long count = body.readItemCount(); count > 0; count = body.readItemCount()) {
            for (long i = 0; i < count; i++) {
                int length = body.readLength();
                row.item(body.bytes(), body.take(length), length);
            }
        }
        row.endList();
    }
}
