/** The commands that write bundles, {@code run} and {@code replay}, with their options and their summary. */
package byline.cli.publish;
