/** What both drivers share on the way out: the settings that shape a bundle, the threads that write it, and the counts. */
package byline.topology.publish;
