/** The topology on a real cluster: the checks before it starts, its Streams settings, its lag, and its life. */
package byline.topology.run;
