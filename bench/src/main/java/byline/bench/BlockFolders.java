package byline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.apache.avro.generic.GenericRecord;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.SimpleVersionedStringSerializer;

/** Puts each event in its block's folder. */
final class BlockFolders implements BucketAssigner<GenericRecord, String> {
    private static final long serialVersionUID = 1;

    @Override
    public String getBucketId(GenericRecord event, Context context) {
        return URLEncoder.encode(KeyedEvents.block(event), UTF_8);
    }

    @Override
    public SimpleVersionedSerializer<String> getSerializer() {
        return SimpleVersionedStringSerializer.INSTANCE;
    }
}
