package byline.sinks.store;

import java.time.Instant;

/**
 * A temporary file or a multipart upload, which takes space but is no object.
 *
 * @param discard removes it. A writer that is still at work on it then fails, and commits nothing
 */
public record UnfinishedWrite(String path, Instant started, Runnable discard) {}
