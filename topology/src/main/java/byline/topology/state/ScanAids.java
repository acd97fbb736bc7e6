package byline.topology.state;

import byline.topology.block.KnownSignatures;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What the writers lend to the reading of a snapshot.
 *
 * @param secondThread where the vectors are read, if not with the rest
 * @param giveWay called often, and returns when the reading may go on
 */
public record ScanAids(KnownSignatures known, @Nullable Executor secondThread, Runnable giveWay) {}
