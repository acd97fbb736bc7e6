package byline.sinks.validate;

import byline.sinks.read.Fault;
import byline.sinks.read.OpenFile;
import byline.sinks.table.BatchIndex;
import byline.sinks.table.ByteSink;
import byline.sinks.table.Fnv1a;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.OptionalLong;

/** Compares a stored batch index, byte for byte, with the one that its table gives. */
final class IndexCheck implements ByteSink {
    private static final int RECORD = 16;

    private final OpenFile file;
    private final BatchIndex.Format format;
    private final Findings findings;
    private final int headerSize;
    private byte[] stored = {};
    private long position;
    private long firstDifference = -1;

    IndexCheck(OpenFile file, BatchIndex.Format format, Findings findings) {
        this.file = file;
        this.format = format;
        this.findings = findings;
        this.headerSize = format == BatchIndex.Format.S2ABI002 ? 40 : 32;
    }

    /** Returns the stored fingerprint if there is one and all else is right, for it takes longest to check. */
    OptionalLong run(TableScan table) {
        if (file.size() < headerSize) {
            fault("is cut short: it has no whole header");
            return OptionalLong.empty();
        }
        ByteBuffer header = ByteBuffer.wrap(file.read(0, headerSize)).order(ByteOrder.LITTLE_ENDIAN);
        if (!headerFits(header, table)) {
            return OptionalLong.empty();
        }
        OptionalLong fingerprint = headerSize > 32 ? OptionalLong.of(header.getLong(32)) : OptionalLong.empty();
        long tableSize = table.reader().file().size();
        table.index().write(format, table.table().lookupKey(), tableSize, fingerprint.orElse(0), this);
        if (firstDifference >= 0) {
            fault("record " + (firstDifference - headerSize) / RECORD + " is the first that does not match the table:"
                    + " each row needs its key's hash and batch, sorted by unsigned hash and then by batch");
        }
        return fingerprint;
    }

    private boolean headerFits(ByteBuffer header, TableScan table) {
        String magic = new String(file.read(0, Long.BYTES), StandardCharsets.ISO_8859_1);
        long rows = table.layout().rows();
        long tableSize = table.reader().file().size();
        if (!magic.equals(format.name())) {
            fault("starts with " + Fault.quote(magic) + ", not " + format);
        } else if (header.getLong(24) != Fnv1a.of(table.table().lookupKey())) {
            fault("is not an index of " + table.table().lookupKey());
        } else if (header.getLong(8) != rows) {
            fault("claims " + header.getLong(8) + " records for a table of " + rows + " rows");
        } else if (header.getLong(16) != tableSize) {
            fault("was made for a file of " + header.getLong(16) + " bytes, and its table has " + tableSize);
        } else if (file.size() != headerSize + rows * RECORD) {
            fault("has " + file.size() + " bytes, and " + rows + " records need " + (headerSize + rows * RECORD));
        } else {
            return true;
        }
        return false;
    }

    @Override
    public void write(byte[] wanted, int start, int length) {
        if (firstDifference < 0) {
            stored = stored.length < length ? new byte[length] : stored;
            file.read(position, stored, 0, length);
            int difference = Arrays.mismatch(stored, 0, length, wanted, start, start + length);
            firstDifference = difference < 0 ? -1 : position + difference;
            position += length;
        }
    }

    private void fault(String problem) {
        findings.add(file.location(), problem);
    }
}
