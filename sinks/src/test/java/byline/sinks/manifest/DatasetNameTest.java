package byline.sinks.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetNameTest {
    @ParameterizedTest
    @CsvSource({
        "'a quill', a_quill",
        "'A Quill', a_quill-2db4d0a4dba18a72",
        "'a_quill', a_quill-b63e97c3888ca06f",
        "'a  quill', a_quill-5a73783dfa86a6c1",
        "' a quill', _a_quill-db3d877decb6a85e",
        "'李 明', _-dcd1bae94099ba94",
        "'İ ﬁ😀', _-c08ab67c894db29d",
        "'../..', _-0cfd1c96cbc0c0e0",
        "'name counts index', name_counts_index-b8a2f3c40089436b",
        "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
        "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-635361c48bb9eab1"
    })
    void aPlainKeyKeepsItsWordsAndAnyOtherGetsADigest(String block, String name) {
        assertThat(DatasetName.of(block)).isEqualTo(name);
    }

    @Test
    void differentKeysGetDifferentNamesThatNeedNoEscapingAndHaveNoCapitals() {
        Random random = new Random(3);
        String alphabet = "aA1 _-./é";
        Set<String> blocks = Stream.generate(() -> random.ints(1 + random.nextInt(5), 0, alphabet.length())
                        .mapToObj(i -> alphabet.substring(i, i + 1))
                        .collect(Collectors.joining()))
                .limit(5_000)
                .collect(Collectors.toSet());

        assertThat(blocks.stream().map(DatasetName::of))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("[a-z0-9_-]{1,64}"));
    }
}
