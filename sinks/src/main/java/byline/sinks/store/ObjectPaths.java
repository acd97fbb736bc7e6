package byline.sinks.store;

/** The rules for paths that every store shares. */
public final class ObjectPaths {
    /** Starts the name of each file that a store keeps for itself. */
    public static final String HIDDEN_PREFIX = ".byline-";

    private ObjectPaths() {}

    /** Returns the path if it names something below the root, in the one way that every store reads alike. */
    public static String checked(String path, String rootUri) {
        for (String name : path.split("/", -1)) {
            if (name.isEmpty() || name.equals(".") || name.equals("..") || name.indexOf('\0') >= 0) {
                throw StoreException.lasting("'" + path + "' is not a plain path below " + rootUri, null);
            }
        }
        return path;
    }

    /** A folder's path without the slash that may end it. The root's is empty. */
    public static String folder(String folder) {
        return folder.endsWith("/") ? folder.substring(0, folder.length() - 1) : folder;
    }

    /** Whether listings leave this path out. */
    public static boolean isHidden(String path) {
        return path.startsWith(HIDDEN_PREFIX, path.lastIndexOf('/') + 1);
    }
}
