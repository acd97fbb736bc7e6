package byline.serdes.wire;

import byline.serdes.EventType;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Avro's schema resolution from any writer to a shipped schema, as steps from bytes to bytes. Avro's own resolving
 * reader allocates what a record claims and replaces invalid UTF-8. As there, a mismatch fails only the records that
 * reach it.
 */
final class Resolution {
    private static final Logger LOG = LoggerFactory.getLogger(Resolution.class);
    private static final Set<String> LOGGED_DROPS = ConcurrentHashMap.newKeySet();
    private static final String ROOT = "value";

    /** Reads one value as the writer encoded it, and writes it as the reader would have. */
    interface Step {
        void apply(Transcoding record) throws UndecodableException;
    }

    private Resolution() {}

    static Step of(Schema writer, Schema reader) {
        return step(writer, reader, ROOT);
    }

    static Step failing(String reason, String value) {
        return record -> {
            throw new UndecodableException(reason, value);
        };
    }

    private static Step step(Schema writer, Schema reader, String field) {
        if (writer.isUnion()) {
            List<Step> branches = writer.getTypes().stream()
                    .map(branch -> step(branch, reader, field))
                    .toList();
            return record ->
                    branches.get(record.in.readChoice(field, branches.size())).apply(record);
        }
        if (reader.isUnion()) {
            return optional(writer, reader.getTypes().get(1), field);
        }
        if (!isReadableAs(writer.getType(), reader.getType()) || isAnotherEvent(writer, reader)) {
            return failing(field + " is not written as " + reader.getName(), Utf8.show(writer.getFullName()));
        }
        return switch (reader.getType()) {
            case RECORD -> fields(writer, reader, field.equals(ROOT) ? "" : field + ".");
            case ARRAY -> items(step(writer.getElementType(), reader.getElementType(), field), field);
            case ENUM -> symbol(writer.getEnumSymbols(), reader, field);
            case BOOLEAN -> record -> record.out.writeBoolean(record.in.readBoolean(field));
            case LONG -> record -> record.out.writeLong(record.in.readLong(field));
            case FLOAT ->
                writer.getType() == Schema.Type.FLOAT
                        ? record -> record.copyFrom(record.in.take(field, Float.BYTES))
                        : record -> record.out.writeFloats((float) record.in.readLong(field));
            case STRING ->
                record -> {
                    int start = record.in.position();
                    record.in.passBytes(field);
                    record.copyFrom(start);
                };
            default -> throw new IllegalArgumentException("no shipped schema has a " + reader.getType());
        };
    }

    private static boolean isReadableAs(Schema.Type written, Schema.Type read) {
        return written == read
                || (read == Schema.Type.STRING && written == Schema.Type.BYTES)
                || (read == Schema.Type.LONG && written == Schema.Type.INT)
                || (read == Schema.Type.FLOAT && (written == Schema.Type.INT || written == Schema.Type.LONG));
    }

    /** Any record name will do, but a seed's delete on the wrong topic would otherwise delete its signature. */
    private static boolean isAnotherEvent(Schema writer, Schema reader) {
        return !writer.getName().equals(reader.getName())
                && Stream.of(EventType.values())
                        .anyMatch(type -> type.recordName().equals(writer.getName()));
    }

    /** Every union of a shipped schema is null and one other type. */
    private static Step optional(Schema writer, Schema reader, String field) {
        if (writer.getType() == Schema.Type.NULL) {
            return record -> record.out.writePresent(false);
        }
        Step value = step(writer, reader, field);
        return record -> {
            record.out.writePresent(true);
            value.apply(record);
        };
    }

    private static Step symbol(List<String> symbols, Schema reader, String field) {
        return record -> {
            String symbol = symbols.get(record.in.readChoice(field, symbols.size()));
            if (!reader.hasEnumSymbol(symbol)) {
                throw new UndecodableException(field + " is not one of " + reader.getEnumSymbols(), Utf8.show(symbol));
            }
            record.out.writeLong(reader.getEnumOrdinal(symbol));
        };
    }

    private static Step items(Step item, String field) {
        return record -> {
            for (int count = record.in.readItemCount(field, 1); count > 0; count = record.in.readItemCount(field, 1)) {
                record.out.writeLong(count);
                for (int i = 0; i < count; i++) {
                    item.apply(record);
                    record.requireRoom(field);
                }
            }
            record.out.writeLong(0);
        };
    }

    private static Step fields(Schema writer, Schema reader, String prefix) {
        int[] sources = reader.getFields().stream()
                .mapToInt(field -> source(writer, reader, field))
                .toArray();
        Step[] steps = new Step[writer.getFields().size()];
        for (Schema.Field field : reader.getFields()) {
            int source = sources[field.pos()];
            if (source >= 0) {
                steps[source] = step(writer.getFields().get(source).schema(), field.schema(), prefix + field.name());
            } else if (!field.hasDefaultValue()) {
                return failing(
                        prefix + field.name() + " is missing from the writer's schema",
                        Utf8.show(writer.getFullName()));
            }
        }
        for (Schema.Field field : writer.getFields()) {
            if (steps[field.pos()] == null) {
                steps[field.pos()] = dropped(writer, field);
            }
        }
        return record -> reorder(record, steps, sources);
    }

    /** The writer's field of this name or, failing that, one that was renamed from it and says so in an alias. */
    private static int source(Schema writer, Schema reader, Schema.Field wanted) {
        Schema.Field named = writer.getField(wanted.name());
        if (named != null) {
            return named.pos();
        }
        return writer.getFields().stream()
                .filter(field -> reader.getField(field.name()) == null)
                .filter(field -> field.aliases().stream()
                        .filter(alias -> reader.getField(alias) != null)
                        .findFirst()
                        .filter(wanted.name()::equals)
                        .isPresent())
                .mapToInt(Schema.Field::pos)
                .findFirst()
                .orElse(-1);
    }

    private static Step dropped(Schema writer, Schema.Field field) {
        String name = Utf8.show(field.name());
        if (LOGGED_DROPS.add(writer.getFullName() + "." + field.name())) {
            LOG.warn("Producers of {} write the field {}, which Byline drops", Utf8.show(writer.getFullName()), name);
        }
        return record -> record.drop(field.schema(), name, 0);
    }

    /** Rewrites the fields in the writer's order, then puts them in the reader's, with defaults in the gaps. */
    private static void reorder(Transcoding record, Step[] steps, int[] sources) throws UndecodableException {
        int start = record.out.size();
        int[] bounds = new int[steps.length + 1];
        for (int i = 0; i < steps.length; i++) {
            steps[i].apply(record);
            bounds[i + 1] = record.out.size() - start;
        }
        byte[] written = record.out.cut(start);
        for (int source : sources) {
            if (source < 0) {
                record.out.writeLong(0);
            } else {
                record.out.writeRaw(written, bounds[source], bounds[source + 1]);
            }
        }
    }
}
