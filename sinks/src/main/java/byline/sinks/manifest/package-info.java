/** What a bundle says about itself: dataset names, and the dataset and root manifests. See docs/bundle-format.md. */
package byline.sinks.manifest;
