package byline.serdes.wire;

import byline.serdes.ShippedSchema;
import byline.serdes.registry.JsonTree;
import byline.serdes.registry.RegisteredSchema;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/** A producer's schema, and what it takes to read its records as a shipped schema. */
final class WriterSchema {
    /** Null when the two encodings are the same. */
    private final Resolution.@Nullable Step step;

    private final boolean namedAsReader;

    private WriterSchema(Resolution.@Nullable Step step, boolean namedAsReader) {
        this.step = step;
        this.namedAsReader = namedAsReader;
    }

    static WriterSchema of(RegisteredSchema registered, ShippedSchema reader) {
        if (!registered.type().equals(RegisteredSchema.AVRO)) {
            return new WriterSchema(Resolution.failing("schema is not Avro", Utf8.show(registered.type())), false);
        }
        // The usual case needs no schema parser, whose classes are slow to load.
        if (JsonTree.sameButForDocs(registered.text(), reader.text())) {
            return new WriterSchema(null, true);
        }
        return parsed(registered, reader.parsed());
    }

    private static WriterSchema parsed(RegisteredSchema registered, Schema reader) {
        Schema writer;
        try {
            Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
            registered.references().forEach(parser::parse);
            writer = parser.parse(registered.text());
        } catch (RuntimeException _) {
            // Avro reports a bad schema with several unrelated exceptions, NullPointerException among them.
            return new WriterSchema(
                    Resolution.failing("schema is not valid Avro", Utf8.show(registered.text())), false);
        }
        boolean same = SchemaNormalization.toParsingForm(writer).equals(SchemaNormalization.toParsingForm(reader));
        return new WriterSchema(
                same ? null : Resolution.of(writer, reader), writer.getName().equals(reader.getName()));
    }

    boolean isNamedAsReader() {
        return namedAsReader;
    }

    AvroInput resolve(AvroInput written) throws UndecodableException {
        return step == null ? written : new Transcoding(written).run(step);
    }
}
