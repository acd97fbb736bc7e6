package byline.sinks.table;

import java.util.List;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/**
 * One column of a {@link Table}.
 *
 * @param required whether S2AND refuses a null here. Arrow's own flag is always nullable, as S2AND writes it
 */
public record Column(String name, Type type, boolean required) {
    /** The few Arrow types that S2AND reads. */
    public enum Type {
        TEXT,
        TEXT_LIST,
        INT64,
        BOOLEAN,
        VECTOR
    }

    static Column required(String name, Type type) {
        return new Column(name, type, true);
    }

    static Column optional(String name, Type type) {
        return new Column(name, type, false);
    }

    /** The column as Arrow declares it. The dimension matters only to a vector. */
    public Field field(int dimension) {
        return switch (type) {
            case TEXT -> Field.nullable(name, ArrowType.Utf8.INSTANCE);
            case TEXT_LIST -> listOf(ArrowType.List.INSTANCE, ArrowType.Utf8.INSTANCE);
            case INT64 -> Field.nullable(name, new ArrowType.Int(Long.SIZE, true));
            case BOOLEAN -> Field.nullable(name, ArrowType.Bool.INSTANCE);
            case VECTOR ->
                listOf(
                        new ArrowType.FixedSizeList(dimension),
                        new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE));
        };
    }

    private Field listOf(ArrowType list, ArrowType item) {
        return new Field(name, FieldType.nullable(list), List.of(Field.nullable("item", item)));
    }
}
