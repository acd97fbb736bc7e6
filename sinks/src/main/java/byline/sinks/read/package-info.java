/**
 * Opens datasets and bundles of either S2AND generation, whoever wrote them, and streams their record batches.
 * Nothing in a file is trusted: damage becomes a {@link byline.sinks.read.BundleException} that names the file.
 */
package byline.sinks.read;
