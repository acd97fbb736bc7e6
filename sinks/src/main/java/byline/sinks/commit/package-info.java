/** How a bundle changes: a block's commit, the root manifest's merge, and clean-up. All rest on compare-and-swap. */
package byline.sinks.commit;
