package byline.sinks.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.sinks.store.cloud.BucketLocation;
import byline.sinks.store.cloud.Patience;
import byline.sinks.store.gcs.GcsBucket;
import byline.sinks.store.local.LocalStore;
import byline.sinks.store.s3.S3Bucket;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the store that a URI names. Opening creates nothing and sends no request. */
public final class ObjectStores {
    private static final Pattern SCHEME =
            Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*)://|(file):(?=/)", Pattern.CASE_INSENSITIVE);

    private ObjectStores() {}

    /**
     * Opens a plain path, or a {@code file://}, {@code s3://} or {@code gs://} URI.
     *
     * @throws StoreException if it is none of these
     */
    public static ObjectStore open(String uri) {
        return open(uri, System.getenv());
    }

    /** Opens a store with endpoints, region and keys taken from these variables. */
    public static ObjectStore open(String uri, Map<String, String> environment) {
        Matcher matcher = SCHEME.matcher(uri);
        if (!matcher.lookingAt()) {
            if (uri.startsWith("s3:") || uri.startsWith("gs:")) {
                throw StoreException.lasting("write the location as " + uri.substring(0, 3) + "//BUCKET/FOLDER", null);
            }
            return local(uri);
        }
        String scheme = uri.substring(0, uri.indexOf(':')).toLowerCase(Locale.ROOT);
        String rest = uri.substring(matcher.end());
        return switch (scheme) {
            case "file" -> local(filePath(rest));
            case "s3" -> S3Bucket.store(BucketLocation.parse(scheme, rest), environment, Patience.USUAL);
            case "gs" -> GcsBucket.store(BucketLocation.parse(scheme, rest), environment, Patience.USUAL);
            default ->
                throw StoreException.lasting(
                        "cannot open a " + scheme + ":// location: use a plain path, file://, s3:// or gs://", null);
        };
    }

    private static String filePath(String hostAndPath) {
        String path = hostAndPath.startsWith("localhost/") ? hostAndPath.substring("localhost".length()) : hostAndPath;
        if (!path.startsWith("/")) {
            throw StoreException.lasting("a file:// URI needs an absolute path, as in file:///data/bundle", null);
        }
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw StoreException.lasting("file://" + path + " has a stray %: write it as %25, or use a plain path", e);
        }
    }

    private static ObjectStore local(String path) {
        if (path.isEmpty()) {
            throw StoreException.lasting("the location is empty: give a path, or a file://, s3:// or gs:// URI", null);
        }
        try {
            return new LocalStore(Path.of(path));
        } catch (IllegalArgumentException e) {
            throw StoreException.lasting("not a usable path: " + e.getMessage(), e);
        }
    }
}
