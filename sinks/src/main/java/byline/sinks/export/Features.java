package byline.sinks.export;

import byline.sinks.table.Column;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** A split's columns, as Hugging Face and as Parquet declare them. */
record Features(List<Column> columns, int dimension) {
    static final String LIST = "list";
    static final String ELEMENT = "element";

    /** Writes the field {@code features}. Lists are a {@code Sequence}, the one name that every release reads. */
    void write(JsonGenerator out) throws IOException {
        out.writeObjectFieldStart("features");
        for (Column column : columns) {
            out.writeFieldName(column.name());
            switch (column.type()) {
                case TEXT -> writeValue(out, "string");
                case INT64 -> writeValue(out, "int64");
                case BOOLEAN -> writeValue(out, "bool");
                case TEXT_LIST -> writeSequence(out, "string", 0);
                case VECTOR -> writeSequence(out, "float32", dimension);
            }
        }
        out.writeEndObject();
    }

    MessageType parquetSchema() {
        List<Type> fields = new ArrayList<>();
        for (Column column : columns) {
            fields.add(
                    switch (column.type()) {
                        case TEXT -> text(column.name());
                        case INT64 -> Types.optional(PrimitiveTypeName.INT64).named(column.name());
                        case BOOLEAN ->
                            Types.optional(PrimitiveTypeName.BOOLEAN).named(column.name());
                        case TEXT_LIST ->
                            Types.optionalList().element(text(ELEMENT)).named(column.name());
                        case VECTOR ->
                            Types.optionalList()
                                    .optionalElement(PrimitiveTypeName.FLOAT)
                                    .named(column.name());
                    });
        }
        return new MessageType("schema", fields);
    }

    private static Type text(String name) {
        return Types.optional(PrimitiveTypeName.BINARY)
                .as(LogicalTypeAnnotation.stringType())
                .named(name);
    }

    private static void writeValue(JsonGenerator out, String dtype) throws IOException {
        out.writeStartObject();
        out.writeStringField("dtype", dtype);
        out.writeStringField("_type", "Value");
        out.writeEndObject();
    }

    private static void writeSequence(JsonGenerator out, String dtype, int fixedLength) throws IOException {
        out.writeStartObject();
        out.writeFieldName("feature");
        writeValue(out, dtype);
        if (fixedLength > 0) {
            out.writeNumberField("length", fixedLength);
        }
        out.writeStringField("_type", "Sequence");
        out.writeEndObject();
    }
}
