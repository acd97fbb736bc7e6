/** What a task keeps in RocksDB: entities, a header for each block, and the queues of blocks that wait for something. */
package byline.topology.state;
