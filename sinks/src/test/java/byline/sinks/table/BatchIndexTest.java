package byline.sinks.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixed values here are those that S2AND 0.51.1 gives. */
class BatchIndexTest {
    private static final String RECORDS = "a408bab40792f807" + "0100000000000000"
            + "30cc78b507fcd808" + "0000000000000000"
            + "49d178b507ffd808" + "0000000000000000"
            + "f240fbb810ae36dd" + "0100000000000000"
            + "880202753807fffe" + "0200000000000000";

    @ParameterizedTest
    @CsvSource({"signature_id, 086f238d6b34a32b", "paper_id, f9162d3ac6c2df9f", "é李, dd36ae10b8fb40f2"})
    void keysHashAsInS2and(String key, String hash) {
        assertThat(HexFormat.of().toHexDigits(Fnv1a.of(key))).isEqualTo(hash);
    }

    @Test
    void aFingerprintCoversTheSizeAndThenTheBytes() {
        assertThat(Fnv1a.update(Fnv1a.startFingerprint(5), "hello".getBytes(UTF_8), 0, 5))
                .isEqualTo(0x71ae74381f726ea9L);
    }

    @ParameterizedTest
    @CsvSource({"S2ABI002, 0900000000000000", "S2ABI003, ''"})
    void anIndexHasS2andsBytes(BatchIndex.Format format, String fingerprint) {
        BatchIndex index = new BatchIndex();
        List<List<String>> batches = List.of(List.of("s1", "s2"), List.of("10", "é李"), List.of("😀"));
        for (int batch = 0; batch < batches.size(); batch++) {
            for (String key : batches.get(batch)) {
                index.add(Fnv1a.of(key), batch);
            }
        }

        assertThat(HexFormat.of().formatHex(bytesOf(index, format)))
                .isEqualTo(HexFormat.of().formatHex(format.name().getBytes(UTF_8)) + "0500000000000000"
                        + "0700000000000000" + "2ba3346b8d236f08" + fingerprint + RECORDS);
    }

    @Test
    void recordsAreOneARowSortedByUnsignedHashAndThenBatchEvenIfHashesDifferOnlyInTheirLowBits() {
        record Row(long hash, long batch) {}
        Random random = new Random(7);
        BatchIndex index = new BatchIndex();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < 6_000; i++) {
            long hash = i % 3 == 2 ? rows.get(i - 1).hash : (long) random.nextInt(16) << 60 | random.nextInt(64);
            rows.add(new Row(hash, i / 500));
            index.add(hash, i / 500);
        }
        rows.sort(Comparator.comparing(Row::hash, Long::compareUnsigned).thenComparingLong(Row::batch));

        ByteBuffer written =
                ByteBuffer.wrap(bytesOf(index, BatchIndex.Format.S2ABI003)).order(ByteOrder.LITTLE_ENDIAN);
        List<Row> records = new ArrayList<>();
        for (written.position(32); written.hasRemaining(); ) {
            records.add(new Row(written.getLong(), written.getLong()));
        }
        assertThat(records).isEqualTo(rows);
    }

    private static byte[] bytesOf(BatchIndex index, BatchIndex.Format format) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        index.write(format, "signature_id", 7, 9, bytes::write);
        return bytes.toByteArray();
    }
}
