/** The topics as a history: what they hold, whether it is whole, and reading it without a consumer group. */
package byline.topology.history;
