package byline.cli.monitor;

import java.time.Duration;

/** What is monitored: one process of an application, with the URI of its output. */
public record Instance(String application, String output, Duration window) {}
