package byline.serdes.check;

import byline.serdes.wire.AvroInput;
import byline.serdes.wire.UndecodableException;
import byline.serdes.wire.Utf8;
import java.util.Arrays;

/** The rules that a block key and every id share. */
final class Ids {
    static final int ABSENT = -1;

    private static final int MAX_BYTES = 512;

    private Ids() {}

    /** Passes a string that may be null, and returns where it starts or {@link #ABSENT}. */
    static int passOptional(AvroInput in, String field) throws UndecodableException {
        return in.present(field) ? in.passText(field) : ABSENT;
    }

    static byte[] read(AvroInput in, String field) throws UndecodableException, BadRecordException {
        int start = in.passText(field);
        return copy(field, in.bytes(), start, in.position());
    }

    static byte[] copy(String field, byte[] bytes, int start, int end) throws BadRecordException {
        check(field, bytes, start, end);
        return Arrays.copyOfRange(bytes, start, end);
    }

    static void check(String field, byte[] bytes, int start, int end) throws BadRecordException {
        if (start == ABSENT) {
            throw new BadRecordException(field + " is missing");
        }
        if (end - start > MAX_BYTES) {
            throw new BadRecordException(field + " is over 512 bytes", Utf8.show(bytes, start, end));
        }
        if (Utf8.isBlank(bytes, start, end)) {
            throw new BadRecordException(field + " is blank", Utf8.show(bytes, start, end));
        }
    }
}
