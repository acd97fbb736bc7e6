package byline.cli.console;

/**
 * Sets up slf4j-simple, which writes to standard error and reads its settings when the first logger is made. A
 * {@code -Dorg.slf4j.simpleLogger.*} property that the user gives is kept.
 */
public final class Logging {
    private static final String PREFIX = "org.slf4j.simpleLogger.";
    private static final String BYLINE_LEVEL = "log.byline";
    private static final String LIBRARY_LEVEL = "defaultLogLevel";

    private Logging() {}

    /** Byline's own messages from info up, and none of the libraries'. */
    public static void useTerseLines() {
        setDefault(LIBRARY_LEVEL, "off");
        setDefault(BYLINE_LEVEL, "info");
        // Naming the provider spares a search of every jar.
        System.getProperties().putIfAbsent("slf4j.provider", "org.slf4j.simple.SimpleServiceProvider");
        System.getProperties().putIfAbsent("slf4j.internal.verbosity", "WARN");
    }

    /** Raises the terse defaults. Libraries stay at info, since their debug lines can hold credentials. */
    public static void showEverything() {
        if (System.getProperties().replace(PREFIX + LIBRARY_LEVEL, "off", "info")) {
            System.getProperties().replace(PREFIX + BYLINE_LEVEL, "info", "debug");
            setDefault("showShortLogName", "true");
            setDefault("showDateTime", "true");
            setDefault("dateTimeFormat", "HH:mm:ss.SSS");
        }
    }

    private static void setDefault(String name, String value) {
        System.getProperties().putIfAbsent(PREFIX + name, value);
    }
}
