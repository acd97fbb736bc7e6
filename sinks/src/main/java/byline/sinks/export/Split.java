package byline.sinks.export;

import byline.sinks.read.TableReader;
import byline.sinks.store.StoreException;
import byline.sinks.table.Column;
import byline.sinks.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.slf4j.LoggerFactory;

/** One table's rows from every block, on their way into a local Parquet file. One row group is held in memory. */
final class Split {
    private static final Column BLOCK = new Column("block", Column.Type.TEXT, true);
    private static final long ROW_GROUP_BYTES = 16 << 20;
    private static final String VECTOR_VALUES = "embedding." + Features.LIST + "." + Features.ELEMENT;

    private final Features features;
    private final Path file;
    private final ParquetWriter<ParquetRows.Row> writer;
    private long rows;

    Split(Table table, int dimension, Path file) {
        List<Column> columns = new ArrayList<>(table.columns());
        if (table != Table.SIGNATURES) {
            columns.add(BLOCK);
        }
        this.features = new Features(columns, dimension);
        this.file = file;
        try {
            this.writer = new Builder(file, new ParquetRows(features))
                    .withConf(new PlainParquetConfiguration())
                    .withCodecFactory(new ZstdPages())
                    .withCompressionCodec(CompressionCodecName.ZSTD)
                    .withRowGroupSize(ROW_GROUP_BYTES)
                    .withDictionaryEncoding(VECTOR_VALUES, false)
                    .withStatisticsEnabled(VECTOR_VALUES, false)
                    .withSizeStatisticsEnabled(VECTOR_VALUES, false)
                    .build();
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    Features features() {
        return features;
    }

    Path file() {
        return file;
    }

    long rows() {
        return rows;
    }

    void append(TableReader reader, String block) {
        if (reader.dimension() != features.dimension()) {
            throw reader.file()
                    .fault("has vectors of " + reader.dimension() + " dimensions, after some of "
                            + features.dimension());
        }
        Binary name = Binary.fromString(block);
        try {
            while (reader.next()) {
                for (int row = 0; row < reader.rows(); row++) {
                    writer.write(new ParquetRows.Row(reader, row, name));
                }
                rows += reader.rows();
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    void finish() {
        try {
            writer.close();
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Removes the file unless a store has taken it. */
    void discard() {
        try {
            try {
                writer.close();
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException | RuntimeException e) {
            LoggerFactory.getLogger(Split.class).debug("Could not end {}", file, e);
        }
    }

    private static StoreException cannotWrite(Path file, IOException cause) {
        return StoreException.lasting("cannot write " + file + ": " + cause.getMessage(), cause);
    }

    private static final class Builder extends ParquetWriter.Builder<ParquetRows.Row, Builder> {
        private final ParquetRows rows;

        Builder(Path file, ParquetRows rows) {
            super(new LocalOutputFile(file));
            this.rows = rows;
        }

        @Override
        protected Builder self() {
            return this;
        }

        @Override
        protected WriteSupport<ParquetRows.Row> getWriteSupport(ParquetConfiguration configuration) {
            return rows;
        }

        @Override
        @SuppressWarnings("deprecation") // It is abstract all the same.
        protected WriteSupport<ParquetRows.Row> getWriteSupport(Configuration configuration) {
            return rows;
        }
    }
}
