/**
 * The peers and floors that Byline is timed against. Each has a main method and runs as a process of its own, on none of
 * Byline's code.
 */
package byline.bench;
