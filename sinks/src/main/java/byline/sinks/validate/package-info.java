/**
 * Holds datasets, bundles, name-count indexes and Parquet artifacts against what their readers need.
 * A check reports each fault and goes on; only a store that cannot be reached ends it.
 */
package byline.sinks.validate;
