/**
 * What a command sees of its process: streams, environment, progress, logs and the signal to stop.
 * Commands use these in place of {@code System}, so tests can run them in process.
 */
package byline.cli.console;
