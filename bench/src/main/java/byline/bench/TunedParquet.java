package byline.bench;

import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.flink.formats.parquet.ParquetWriterFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetWriter;

/** Parquet writers without the stock ones' costs: Hadoop's settings parsed for each file, and dictionaries of floats. */
final class TunedParquet {
    private static final Configuration HADOOP = new Configuration(false);

    private TunedParquet() {}

    static ParquetWriterFactory<GenericRecord> writers(Schema schema) {
        return new ParquetWriterFactory<>(file -> AvroParquetWriter.<GenericRecord>builder(file)
                .withSchema(schema)
                .withDataModel(GenericData.get())
                .withConf(HADOOP)
                .withDictionaryEncoding(false)
                .build());
    }
}
