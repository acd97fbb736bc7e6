package byline.cli.ingest;

import byline.serdes.wire.Utf8;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JSON object's fields, found by name in any letter case. It knows which ones were never asked for. */
final class Fields {
    private final String prefix;
    private final Map<String, Json.Member> unread = new LinkedHashMap<>();
    private final List<String> asked = new ArrayList<>();
    private final List<String> absent = new ArrayList<>();

    private Fields(String name, String prefix, @Nullable Object value) throws BadEntryException {
        this.prefix = prefix;
        if (!(Values.required(name, value) instanceof Json.Members members)) {
            throw Values.wrong(name, "is not an object", value);
        }
        for (Json.Member member : members.all()) {
            if (unread.put(usualName(member.name()), member) != null) {
                throw new BadEntryException("the field " + Utf8.show(prefix + member.name()) + " is given twice");
            }
        }
    }

    static Fields ofEntry(@Nullable Object value) throws BadEntryException {
        return new Fields("the entry", "", value);
    }

    /** The fields of an object within an entry. */
    static Fields of(String name, @Nullable Object value) throws BadEntryException {
        return new Fields(name, name + ".", value);
    }

    /** Spells {@code Signature ID} and {@code signature-id} as {@code signature_id}. */
    static String usualName(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
    }

    /** Each field can be taken once. */
    @Nullable
    Object take(String name) {
        asked.add(name);
        Json.Member member = unread.remove(name);
        if (member == null) {
            absent.add(name);
            return null;
        }
        return member.value();
    }

    @Nullable
    String text(String name) throws BadEntryException {
        return Values.text(label(name), take(name));
    }

    @Nullable
    String id(String name) throws BadEntryException {
        return Values.optionalId(label(name), take(name));
    }

    @Nullable
    Long whole(String name) throws BadEntryException {
        return Values.whole(label(name), take(name));
    }

    @Nullable
    Boolean truth(String name) throws BadEntryException {
        return Values.truth(label(name), take(name));
    }

    boolean flag(String name) throws BadEntryException {
        return Objects.requireNonNullElse(truth(name), false);
    }

    List<?> list(String name) throws BadEntryException {
        return Values.list(label(name), take(name));
    }

    /** A list of text, without its nulls. */
    List<String> texts(String name) throws BadEntryException {
        List<String> texts = new ArrayList<>();
        for (Object item : list(name)) {
            String text = item instanceof Json.Numeral
                    ? Values.optionalId(label(name), item)
                    : Values.text(label(name), item);
            if (text != null) {
                texts.add(text);
            }
        }
        return texts;
    }

    /** Refuses a field that nobody asked for, unless it is null, as a data frame's spare columns are. */
    void refuseUnknown() throws BadEntryException {
        for (Json.Member member : unread.values()) {
            if (member.value() != null) {
                throw new BadEntryException("unknown field " + Utf8.show(prefix + member.name()) + "; the fields are "
                        + String.join(", ", asked));
            }
        }
    }

    /** Refuses a field that nobody asked for only if it is nearly the name of one that was asked for in vain. */
    void refuseMisspelt() throws BadEntryException {
        for (Map.Entry<String, Json.Member> field : unread.entrySet()) {
            for (String name : absent) {
                if (field.getValue().value() != null && Misspelling.isOf(name, field.getKey())) {
                    throw new BadEntryException(
                            Misspelling.describe(name, prefix + field.getValue().name()));
                }
            }
        }
    }

    /** The error for a required field. It names what is there instead, in case that is a misspelling. */
    BadEntryException missing(String name) {
        List<String> present = unread.values().stream()
                .limit(8)
                .map(member -> Utf8.show(member.name()))
                .toList();
        return new BadEntryException(
                label(name) + " is missing" + (present.isEmpty() ? "" : "; there are " + String.join(", ", present)));
    }

    <T> T required(String name, @Nullable T value) throws BadEntryException {
        if (value == null) {
            throw missing(name);
        }
        return value;
    }

    private String label(String name) {
        return prefix.isEmpty() ? name : prefix + name;
    }
}
