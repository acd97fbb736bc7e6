package byline.cli.options;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads durations such as {@code 500ms}, {@code 1.5s}, {@code 1h30m}, {@code 2 days} and {@code PT5M}. */
public final class Durations implements ITypeConverter<Duration> {
    private static final Pattern TERM = Pattern.compile("\\G(\\d+(?:\\.\\d+)?)\\s*([a-z]+)\\s*");

    @Override
    public Duration convert(String text) {
        return parse(text);
    }

    public static Duration parse(String text) {
        String spelt = text.strip().toLowerCase(Locale.ROOT);
        if (spelt.equals("0")) {
            return Duration.ZERO;
        }
        try {
            return spelt.startsWith("p") && !spelt.contains("-") ? Duration.parse(spelt) : sumOfTerms(spelt, text);
        } catch (DateTimeParseException _) {
            throw notADuration(text);
        } catch (ArithmeticException _) {
            throw new TypeConversionException("'" + text + "' is too long a time");
        }
    }

    private static Duration sumOfTerms(String spelt, String text) {
        BigDecimal nanos = BigDecimal.ZERO;
        int end = 0;
        for (Matcher term = TERM.matcher(spelt); term.find(); end = term.end()) {
            BigDecimal unit = BigDecimal.valueOf(unit(term.group(2), text).toNanos());
            nanos = nanos.add(new BigDecimal(term.group(1)).multiply(unit));
        }
        if (end == 0 || end < spelt.length()) {
            throw notADuration(text);
        }
        return Duration.ofNanos(nanos.toBigInteger().longValueExact());
    }

    private static Duration unit(String name, String text) {
        return switch (name) {
            case "ms", "millis", "millisecond", "milliseconds" -> Duration.ofMillis(1);
            case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            case "w", "week", "weeks" -> Duration.ofDays(7);
            default -> throw notADuration(text);
        };
    }

    private static TypeConversionException notADuration(String text) {
        return new TypeConversionException(
                "'" + text + "' is not a duration; write a number and a unit, as in 500ms, 30s, 5m, 1h or 2d");
    }
}
