package byline.serdes;

import java.util.Locale;
import org.apache.avro.Schema;

/** The three kinds of input record, one to a topic. Ordinals are stored. */
public enum EventType {
    SIGNATURE("SignatureEvent"),
    PAPER("PaperEvent"),
    SEED("SeedEvent");

    private final String recordName;

    EventType(String recordName) {
        this.recordName = recordName;
    }

    /** The Avro schema. Its first use loads Avro's parser, which {@link #shipped} avoids. */
    public Schema schema() {
        return shipped().parsed();
    }

    public ShippedSchema shipped() {
        return ShippedSchema.named(recordName);
    }

    /** The schema's name without its namespace. */
    public String recordName() {
        return recordName;
    }

    /** The {@code type} of the JSON Lines form. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
