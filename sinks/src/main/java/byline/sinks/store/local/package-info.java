/**
 * A folder as an object store. A file lock and a rename give compare-and-swap between processes, and commits that wait
 * together are made durable together.
 */
package byline.sinks.store.local;
