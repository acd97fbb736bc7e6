package byline.cli.options;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a moment: a date and time with its zone, an epoch number, or a time ago. Nothing ambiguous is guessed at. */
public final class Times implements ITypeConverter<Instant> {
    private static final Pattern CALENDAR = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[T ]\\s*(\\d\\d:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?))?\\s*(.*)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern AGO = Pattern.compile("(?:now)?\\s*-\\s*(.+)|(.+?)\\s*ago");

    @Override
    public Instant convert(String text) {
        return parse(text, Instant.now());
    }

    public static Instant parse(String text, Instant now) {
        String spelt = text.strip();
        String lower = spelt.toLowerCase(Locale.ROOT);
        Matcher calendar = CALENDAR.matcher(spelt);
        Matcher ago = AGO.matcher(lower);
        if (lower.equals("now")) {
            return now;
        } else if (spelt.matches("\\d+(\\.\\d+)?")) {
            return epoch(spelt);
        } else if (calendar.matches()) {
            return calendar(calendar, spelt);
        } else if (ago.matches()) {
            return now.minus(Durations.parse(ago.group(1) != null ? ago.group(1) : ago.group(2)));
        } else if (spelt.matches("\\d\\d?[/.-]\\d\\d?[/.-]\\d.*")) {
            throw refuse(spelt, "could have the day or the month first; write it as 2026-03-01T14:00Z");
        }
        throw refuse(spelt, "is not a time; write 2026-03-01T14:00Z, epoch seconds or milliseconds, or '2h ago'");
    }

    private static Instant epoch(String number) {
        var value = new BigDecimal(number);
        int digits = value.precision() - value.scale();
        if (value.signum() == 0 || digits == 9 || digits == 10) {
            return Instant.ofEpochMilli(value.movePointRight(3).longValue());
        } else if (digits == 12 || digits == 13) {
            return Instant.ofEpochMilli(value.longValue());
        }
        throw refuse(number, "is ambiguous: epoch seconds have 9 or 10 digits, and milliseconds 12 or 13");
    }

    private static Instant calendar(Matcher parts, String text) {
        if (parts.group(3).isEmpty()) {
            throw refuse(text, "has no time zone; add Z for UTC, or an offset such as +02:00");
        }
        try {
            LocalTime time = parts.group(2) == null
                    ? LocalTime.MIDNIGHT
                    : LocalTime.parse(parts.group(2).replace(',', '.'));
            LocalDateTime local = LocalDate.parse(parts.group(1)).atTime(time);
            List<ZoneOffset> offsets = zone(parts.group(3), text).getRules().getValidOffsets(local);
            if (offsets.size() != 1) {
                throw refuse(text, "is skipped or repeated by a clock change; give an offset such as +02:00");
            }
            return local.toInstant(offsets.getFirst());
        } catch (DateTimeException e) {
            throw refuse(text, "is not a time: " + e.getMessage());
        }
    }

    /** An offset wins over a region in brackets after it. */
    private static ZoneId zone(String name, String text) {
        String zone = name.replaceFirst("^(.+)\\[.*]$", "$1").replaceAll("[\\[\\]]", "");
        String upper = zone.toUpperCase(Locale.ROOT);
        if (upper.matches("Z|UTC|GMT|(UTC|GMT)?[+-][\\d:]+")) {
            return ZoneId.of(upper);
        } else if (!zone.contains("/")) {
            throw refuse(text, "does not name one time zone; use Z, an offset such as +02:00, or Europe/Paris");
        }
        return ZoneId.of(zone);
    }

    private static TypeConversionException refuse(String text, String reason) {
        return new TypeConversionException("'" + text + "' " + reason);
    }
}
