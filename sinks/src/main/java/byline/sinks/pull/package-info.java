/**
 * Makes verified local copies in S2AND's flat layout, for either generation.
 * Every dataset is staged before any is swapped in, so a failed pull changes nothing.
 */
package byline.sinks.pull;
