/** Where bundles live: one interface to a folder of objects, with a sub-package for each back end. */
package byline.sinks.store;
