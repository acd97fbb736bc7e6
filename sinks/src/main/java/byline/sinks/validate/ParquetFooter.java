package byline.sinks.validate;

import byline.sinks.read.OpenFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** A Parquet file's row count and top-level columns. */
record ParquetFooter(long rows, List<String> columns) {
    private static final byte[] MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);
    private static final int LARGEST = 64 << 20;

    static ParquetFooter of(OpenFile file) {
        long end = file.size() - MAGIC.length - Integer.BYTES;
        if (end < MAGIC.length
                || !Arrays.equals(file.read(0, MAGIC.length), MAGIC)
                || !Arrays.equals(file.read(end + Integer.BYTES, MAGIC.length), MAGIC)) {
            throw file.fault("is not a whole Parquet file");
        }
        int length = ByteBuffer.wrap(file.read(end, Integer.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        if (length <= 0 || length > Math.min(end, LARGEST)) {
            throw file.fault("is damaged: its footer claims " + length + " bytes");
        }
        byte[] bytes = file.read(end - length, length);
        try {
            FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes), 2 * length);
            return new ParquetFooter(footer.getNum_rows(), topLevel(footer.getSchema()));
        } catch (IOException | RuntimeException _) {
            throw file.fault("is damaged: its footer cannot be read");
        }
    }

    /** The schema is a tree in depth-first order, whose first element is the root. */
    private static List<String> topLevel(List<SchemaElement> schema) {
        List<String> names = new ArrayList<>();
        long descendants = 0;
        for (SchemaElement element : schema.subList(1, schema.size())) {
            if (descendants == 0) {
                names.add(element.getName());
            } else {
                descendants--;
            }
            descendants += element.getNum_children();
        }
        return names;
    }
}
