package byline.cli.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.TypeConversionException;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({"500ms,500", "30S,30000", "1.5s,1500", "1h 30m,5400000", "2 days,172800000", "PT5M,300000", "0,0"})
    void theUsualSpellingsAreRead(String text, long millis) {
        assertThat(Durations.parse(text)).hasMillis(millis);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "30", "-5s", "PT-5S", "5 months", "1h30", "s", "1,5s", "99999999999999999999d"})
    void whatIsNotOneDurationIsRefusedAndQuoted(String text) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(TypeConversionException.class)
                .hasMessageStartingWith("'" + text + "'");
    }
}
