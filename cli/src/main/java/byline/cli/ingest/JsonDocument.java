package byline.cli.ingest;

import byline.serdes.wire.Utf8;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Streams a JSON file that may be far larger than memory, an entry at a time, and reports bad entries by their line. */
final class JsonDocument {
    /** Reads the value at the parser's token. */
    interface Section {
        void read(JsonDocument document) throws IOException;
    }

    interface NamedSection {
        void read(String name) throws IOException;
    }

    /** Takes one entry. The key is null in a list. */
    interface EntryReader {
        void read(@Nullable String key, @Nullable Object value) throws BadEntryException, IOException;
    }

    private final String name;
    private final JsonParser parser;
    private final BiConsumer<String, String> problems;
    private int entryLine;

    private JsonDocument(String name, JsonParser parser, BiConsumer<String, String> problems) {
        this.name = name;
        this.parser = parser;
        this.problems = problems;
    }

    /**
     * Reads each top-level value and closes the file.
     *
     * @param problems takes a place and what is wrong there
     * @return whether the file was read to its end
     */
    static boolean read(TextFile file, BiConsumer<String, String> problems, Section top) throws IOException {
        try (file;
                JsonParser parser = Json.FACTORY.createParser(file.bytes())) {
            JsonDocument document = new JsonDocument(file.name(), parser, problems);
            try {
                while (parser.nextToken() != null) {
                    top.read(document);
                }
                return true;
            } catch (IOException e) {
                problems.accept(
                        file.name() + ":" + parser.currentLocation().getLineNr(),
                        TextFile.describe(e) + "; the rest was not read");
                return false;
            }
        }
    }

    boolean atObject() {
        return parser.currentToken() == JsonToken.START_OBJECT;
    }

    boolean atNull() {
        return parser.currentToken() == JsonToken.VALUE_NULL;
    }

    boolean atList() {
        return parser.currentToken() == JsonToken.START_ARRAY;
    }

    /** The file and line of the entry that is being read. */
    String place() {
        return name + ":" + entryLine;
    }

    void skip() throws IOException {
        parser.skipChildren();
    }

    /** Visits an object's members, each of which the visitor must read or skip. */
    void members(String what, NamedSection member) throws IOException {
        if (!atObject()) {
            refuse(what + " is not an object");
            return;
        }
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            member.read(key);
        }
    }

    /** Reads the entries of an object or a list. */
    void entries(String what, EntryReader reader) throws IOException {
        if (atList()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                entry(null, reader);
            }
        } else if (atObject()) {
            members(what, key -> entry(key, reader));
        } else {
            refuse(what + " is neither an object nor a list");
        }
    }

    /** Reads an object whose members are vectors. */
    void vectors(String what, EntryReader reader) throws IOException {
        members(what, key -> {
            entryLine = parser.currentTokenLocation().getLineNr();
            take(key, Json.readVector(parser), reader);
        });
    }

    /** Reads the value at hand as one entry. */
    void entry(@Nullable String key, EntryReader reader) throws IOException {
        entryLine = parser.currentTokenLocation().getLineNr();
        take(key, Json.read(parser), reader);
    }

    /** Passes on an entry, or a part of one that can be bad on its own. */
    void take(@Nullable String key, @Nullable Object value, EntryReader reader) throws IOException {
        try {
            reader.read(key, value);
        } catch (BadEntryException e) {
            // Many of these files are one line long, so the key has to say where.
            problems.accept(place(), (key == null ? "" : "entry " + Utf8.show(key) + ": ") + e.getMessage());
        }
    }

    /** Reports the value at hand and skips it. A null section is an empty one. */
    void refuse(String problem) throws IOException {
        if (!atNull()) {
            problems.accept(name + ":" + parser.currentTokenLocation().getLineNr(), problem);
            skip();
        }
    }
}
