package byline.sinks.read;

import byline.sinks.table.Column;
import byline.sinks.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** Where a table's declared columns lie in a file, which may order them otherwise and have others besides. */
final class FileSchema {
    /** The columns that S2AND's own column contract lets a file leave out. */
    private static final Set<String> DISPENSABLE = Set.of(
            "author_block",
            "author_email",
            "source_author_ids",
            "abstract",
            "year",
            "predicted_language",
            "is_reliable");

    private static final int MOST_NODES = 4096;
    private static final int DEEPEST = 32;

    /** A column's first node and first buffer in every record batch. */
    record Place(int node, int buffer, String type) {}

    private final OpenFile file;
    private final Map<String, Place> places = new HashMap<>();
    private int nodes;
    private int buffers;
    private int dimension;

    FileSchema(Table table, Schema schema, OpenFile file) {
        this.file = file;
        if (schema.endianness() != Endianness.Little) {
            throw file.fault("is big-endian, which S2AND cannot read");
        }
        for (int i = 0; i < schema.fieldsLength(); i++) {
            Field field = schema.fields(i);
            String name = String.valueOf(field.name());
            if (places.put(name, new Place(nodes, buffers, pass(field, name, 0))) != null) {
                throw file.fault("has two columns named " + Fault.quote(name));
            }
        }
        List<Fault> faults = new ArrayList<>();
        for (Column column : table.columns()) {
            Place place = places.get(column.name());
            String wanted = spelling(column.type());
            if (place == null && !DISPENSABLE.contains(column.name())) {
                faults.add(new Fault(file.location(), "has no column " + column.name()));
            } else if (place != null && !place.type.equals(wanted)) {
                faults.add(new Fault(file.location(), column.name() + " is " + place.type + ", not " + wanted));
            }
        }
        if (!faults.isEmpty()) {
            throw new BundleException(faults);
        }
        if (table.isEmbedding() && dimension <= 0) {
            throw file.fault("its vectors have " + dimension + " dimensions");
        }
    }

    @Nullable
    Place place(String column) {
        return places.get(column);
    }

    int nodes() {
        return nodes;
    }

    int buffers() {
        return buffers;
    }

    int dimension() {
        return dimension;
    }

    private static String spelling(Column.Type type) {
        return switch (type) {
            case TEXT -> "string";
            case TEXT_LIST -> "list<string>";
            case INT64 -> "int64";
            case BOOLEAN -> "bool";
            case VECTOR -> "fixed_size_list<float32>";
        };
    }

    /** Counts a field's nodes and buffers, and spells its type. */
    private String pass(Field field, String column, int depth) {
        if (++nodes > MOST_NODES || depth > DEEPEST) {
            throw file.fault("is damaged: its schema has no end");
        }
        if (field.dictionary() != null) {
            buffers += 2;
            return "dictionary";
        }
        buffers += buffersOf(field, column);
        if (depth == 0 && column.equals("embedding") && field.typeType() == Type.FixedSizeList) {
            dimension = ((FixedSizeList) field.type(new FixedSizeList())).listSize();
        }
        List<String> children = new ArrayList<>();
        for (int i = 0; i < field.childrenLength(); i++) {
            children.add(pass(field.children(i), column, depth + 1));
        }
        return nameOf(field) + (children.isEmpty() ? "" : "<" + String.join(", ", children) + ">");
    }

    private int buffersOf(Field field, String column) {
        return switch (field.typeType()) {
            case Type.Null, Type.RunEndEncoded -> 0;
            case Type.Struct_, Type.FixedSizeList -> 1;
            case Type.Binary, Type.Utf8, Type.LargeBinary, Type.LargeUtf8, Type.ListView, Type.LargeListView -> 3;
            case Type.Union, Type.BinaryView, Type.Utf8View ->
                throw file.fault(Fault.quote(column) + " is " + nameOf(field) + ", which S2AND cannot read");
            default -> 2;
        };
    }

    private static String nameOf(Field field) {
        return switch (field.typeType()) {
            case Type.Int -> {
                Int type = (Int) field.type(new Int());
                yield (type.isSigned() ? "int" : "uint") + type.bitWidth();
            }
            case Type.FloatingPoint ->
                switch (((FloatingPoint) field.type(new FloatingPoint())).precision()) {
                    case Precision.HALF -> "float16";
                    case Precision.SINGLE -> "float32";
                    default -> "float64";
                };
            case Type.Utf8 -> "string";
            case Type.LargeUtf8 -> "large_string";
            case Type.Utf8View -> "string_view";
            case Type.LargeList -> "large_list";
            case Type.FixedSizeList -> "fixed_size_list";
            default -> Type.name(field.typeType()).toLowerCase(Locale.ROOT);
        };
    }
}
