package byline.sinks.read;

import java.util.Optional;

/** The URI or path of one file, split into what a store is opened at and the name to ask it for. */
public record FileUri(String folder, String name) {
    /** Returns nothing for what can only be a folder: a bucket, or a path that ends in a slash or a dot name. */
    public static Optional<FileUri> of(String uri) {
        int slash = uri.lastIndexOf('/');
        String name = uri.substring(slash + 1);
        String folder = slash < 0 ? "." : uri.substring(0, slash + 1);
        if (name.isEmpty() || name.equals(".") || name.equals("..") || folder.matches("\\w+://")) {
            return Optional.empty();
        }
        return Optional.of(new FileUri(folder, name));
    }
}
