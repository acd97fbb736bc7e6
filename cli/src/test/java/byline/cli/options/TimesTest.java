package byline.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class TimesTest {
    private static final Instant NOW = Instant.parse("2026-03-01T16:00:00Z");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-01T14:00:00Z",
                "2026-03-01t14:00z",
                " 2026-03-01 14:00:00.000 UTC ",
                "2026-03-01 16:00:00,0+02:00",
                "2026-03-01 09:00:00 -0500",
                "2026-03-01T15:00+01",
                "2026-03-01 15:00 Europe/Paris",
                "2026-03-01T15:00+01:00[Europe/Paris]",
                "2026-03-02 +10:00",
                "1772373600",
                "1772373600.000",
                "1772373600000",
                "2h ago",
                "120 Minutes Ago",
                "-2h",
                "now-2h"
            })
    void theUsualSpellingsOfOneMomentAgree(String text) {
        assertThat(Times.parse(text, NOW)).isEqualTo("2026-03-01T14:00:00Z");
    }

    @Test
    void millisecondsAreKept() {
        assertThat(Times.parse("1772373600.123", NOW)).isEqualTo("2026-03-01T14:00:00.123Z");
        assertThat(Times.parse("1772373600123", NOW)).isEqualTo("2026-03-01T14:00:00.123Z");
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-01T14:00:00, no time zone",
        "2026-03-01, no time zone",
        "2026-03-01 14:00 CST, does not name one time zone",
        "2026-10-25 02:30 Europe/Paris, clock change",
        "2026-03-29 02:30 Europe/Paris, clock change",
        "03/01/2026, day or the month first",
        "20260301, ambiguous",
        "17723736000, ambiguous",
        "2026-02-30T00:00Z, is not a time",
        "2h, 2h ago",
        "yesterday, is not a time"
    })
    void anAmbiguousOrImpossibleTimeIsRefusedWithTheReason(String text, String reason) {
        assertThatThrownBy(() -> Times.parse(text, NOW))
                .isInstanceOf(TypeConversionException.class)
                .hasMessageContainingAll(text, reason);
    }
}
