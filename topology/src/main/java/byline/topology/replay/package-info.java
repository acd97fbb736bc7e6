/** Rebuilds a bundle from the topics alone: an external sort by block, written once and read once, then one commit a block. */
package byline.topology.replay;
