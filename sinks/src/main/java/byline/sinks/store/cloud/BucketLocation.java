package byline.sinks.store.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import byline.sinks.store.ObjectPaths;
import byline.sinks.store.StoreException;
import java.net.URI;
import java.net.URISyntaxException;

/**
 * A root in a bucket. Its text is never escaped or unescaped.
 *
 * @param origin the URI up to the bucket's name, with the user part if it has one
 * @param prefix starts every key: empty, or ending in a slash
 */
public record BucketLocation(String origin, String bucket, String prefix) {
    private static final int LONGEST_KEY = 1024;

    /** Reads what follows {@code scheme://}. */
    public static BucketLocation parse(String scheme, String rest) {
        String[] parts = rest.split("/", 2);
        String authority = parts[0];
        String bucket = authority.substring(authority.lastIndexOf('@') + 1);
        if (authority.contains(":") || !bucket.matches("\\w[\\w.-]*")) {
            // The text is not repeated, since it may hold a secret key.
            throw StoreException.lasting(
                    "write the location as " + scheme + "://BUCKET/FOLDER, with no password or port", null);
        }
        String origin = scheme + "://" + authority;
        String folder = parts.length == 1 ? "" : ObjectPaths.folder(parts[1]);
        return new BucketLocation(origin, bucket, folder.isEmpty() ? "" : ObjectPaths.checked(folder, origin) + "/");
    }

    /** Reads the address of another server from a variable's value. */
    public static URI endpoint(String variable, String value) {
        String advice = variable + " must be an address such as http://localhost:9000, with no user or password";
        try {
            URI uri = new URI(ObjectPaths.folder(value.strip()));
            boolean http = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
            if (!http || uri.getAuthority() == null || uri.getAuthority().contains("@")) {
                throw StoreException.lasting(advice, null);
            }
            return uri;
        } catch (URISyntaxException _) {
            throw StoreException.lasting(advice, null);
        }
    }

    String key(String path) {
        String key = prefix + ObjectPaths.checked(path, origin + "/" + prefix);
        if (key.getBytes(UTF_8).length > LONGEST_KEY) {
            throw StoreException.lasting(uriOfKey(key) + " is longer than " + LONGEST_KEY + " bytes", null);
        }
        return key;
    }

    String keysBelow(String folder) {
        return folder.isEmpty() ? prefix : key(ObjectPaths.folder(folder)) + "/";
    }

    String pathOf(String key) {
        return key.substring(prefix.length());
    }

    String uriOfKey(String key) {
        return ObjectPaths.folder(origin + "/" + key);
    }
}
