/**
 * The {@code dev} command: a one-node Kafka broker and a small schema registry inside this process.
 * Both listen on loopback only and are not for production.
 */
package byline.cli.dev;
