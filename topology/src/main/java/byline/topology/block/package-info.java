/** What events mean: entities and their merge rule, and how a snapshot of a block resolves into tables. Both drivers use it. */
package byline.topology.block;
