package byline.bench;

import org.apache.avro.generic.GenericRecord;
import org.apache.flink.streaming.api.functions.sink.filesystem.PartFileInfo;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.CheckpointRollingPolicy;

/** Closes a block's file once the sorted input has moved on, which bounds the files that are open. */
final class CloseWhenIdle extends CheckpointRollingPolicy<GenericRecord, String> {
    static final long IDLE_MILLIS = 250;
    private static final long serialVersionUID = 1;

    @Override
    public boolean shouldRollOnEvent(PartFileInfo<String> file, GenericRecord event) {
        return false;
    }

    @Override
    public boolean shouldRollOnProcessingTime(PartFileInfo<String> file, long now) {
        return now - file.getLastUpdateTime() >= IDLE_MILLIS;
    }
}
