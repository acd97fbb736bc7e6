package byline.serdes.event;

import java.util.List;

/**
 * Announces a block's generation. The block is the Kafka record's key.
 *
 * @param caughtUp false while the task was still working through a backlog
 */
public record Published(
        String manifestUri,
        String manifestSha256,
        long generation,
        List<String> changedTables,
        boolean caughtUp,
        long signatures,
        long unseededSignatures,
        long papersWithoutVector,
        long withheldRows) {
    public Published {
        changedTables = List.copyOf(changedTables);
    }
}
