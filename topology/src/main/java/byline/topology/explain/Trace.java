package byline.topology.explain;

import java.util.List;

/**
 * Why a signature or a paper is, or is not, in a bundle.
 *
 * @param blockHasEvents whether any valid event has this block key
 * @param bundleIsBehind whether the topics hold events of the block that its published generation lacks
 * @param historyIsTrimmed whether the topics' start is gone, so that the bundle may rest on events that are not here
 * @param entities the one that was asked for, and then those that bear on it
 * @param refused the latest records about these that broke a rule
 * @param refusedInBlock how many of all the block's records broke a rule, undecodable ones included
 */
public record Trace(
        String block,
        boolean blockHasEvents,
        boolean bundleIsBehind,
        boolean historyIsTrimmed,
        List<Story> entities,
        List<Refusal> refused,
        long refusedInBlock) {

    /** A record that was not a valid event. */
    public record Refusal(Origin origin, String reason) {}
}
