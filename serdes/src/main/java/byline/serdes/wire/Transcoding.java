package byline.serdes.wire;

import org.apache.avro.Schema;

/** The rewriting of one record, within bounds on its size, its depth and the work that it may cause. */
final class Transcoding {
    /** A legal value of 1,000,000 bytes, and room for the defaults and union branches that it gains. */
    private static final int MAX_BYTES = 1_010_000;

    private static final int MAX_DEPTH = 100;
    /** Nulls and empty records take no bytes, so a record's length alone does not bound the values in it. */
    private static final int MAX_DROPPED_PER_BYTE = 64;

    final AvroInput in;
    final AvroOutput out;
    private long droppable;

    Transcoding(AvroInput in) {
        this.in = in;
        out = new AvroOutput(in.bytes().length + 32);
        droppable = (in.bytes().length + 64L) * MAX_DROPPED_PER_BYTE;
    }

    AvroInput run(Resolution.Step step) throws UndecodableException {
        step.apply(this);
        in.requireEnd();
        requireRoom("value");
        return new AvroInput(out.cut(0), 0);
    }

    void requireRoom(String field) throws UndecodableException {
        if (out.size() > MAX_BYTES) {
            throw new UndecodableException(field + " is over 1,000,000 bytes in Byline's schema", "");
        }
    }

    /** Copies the input from {@code start} to the cursor. */
    void copyFrom(int start) {
        out.writeRaw(in.bytes(), start, in.position());
    }

    /** Passes a value that the reader has no field for. */
    void drop(Schema schema, String field, int depth) throws UndecodableException {
        if (depth > MAX_DEPTH || --droppable < 0) {
            throw new UndecodableException(field + " is nested too deeply or claims too many values", "");
        }
        switch (schema.getType()) {
            case NULL -> {}
            case BOOLEAN -> in.take(field, 1);
            case INT, LONG, ENUM -> in.readLong(field);
            case FLOAT -> in.take(field, Float.BYTES);
            case DOUBLE -> in.take(field, Double.BYTES);
            case FIXED -> in.take(field, schema.getFixedSize());
            case STRING, BYTES -> in.passBytes(field);
            case UNION ->
                drop(
                        schema.getTypes()
                                .get(in.readChoice(field, schema.getTypes().size())),
                        field,
                        depth + 1);
            case ARRAY, MAP -> dropItems(schema, field, depth + 1);
            case RECORD -> {
                for (Schema.Field member : schema.getFields()) {
                    drop(member.schema(), field, depth + 1);
                }
            }
        }
    }

    private int unsizedItems(String field) throws UndecodableException {
        boolean passed;
        do {
            passed = in.passSizedBlock(field);
        } while (passed);
        return in.readItemCount(field, 0);
    }

    private void dropItems(Schema schema, String field, int depth) throws UndecodableException {
        boolean keyed = schema.getType() == Schema.Type.MAP;
        for (int count = unsizedItems(field); count > 0; count = unsizedItems(field)) {
            for (int i = 0; i < count; i++) {
                if (keyed) {
                    in.passBytes(field);
                }
                drop(keyed ? schema.getValueType() : schema.getElementType(), field, depth);
            }
        }
    }
}
