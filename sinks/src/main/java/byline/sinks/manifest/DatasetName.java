package byline.sinks.manifest;

import byline.sinks.table.Sha256;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names a block's dataset from its key alone: one to one, also on a case-insensitive disk, and never escaped. */
public final class DatasetName {
    private static final Pattern PLAIN = Pattern.compile("[a-z0-9]+( [a-z0-9]+)*");
    private static final Pattern OTHER_CHARACTERS = Pattern.compile("[^A-Za-z0-9]+");
    /** S2AND keeps its name counts in a folder of this name, beside the datasets. */
    private static final String RESERVED = "name counts index";

    private DatasetName() {}

    public static String of(String block) {
        if (block.length() <= 64 && PLAIN.matcher(block).matches() && !block.equals(RESERVED)) {
            return block.replace(' ', '_');
        }
        String slug = OTHER_CHARACTERS.matcher(block).replaceAll("_").toLowerCase(Locale.ROOT);
        String digest = Sha256.of(block.getBytes(StandardCharsets.UTF_8));
        return slug.substring(0, Math.min(slug.length(), 40)) + "-" + digest.substring(0, 16);
    }

    /** Where a dataset's manifest is, relative to the bundle's root. */
    public static String manifestPath(String dataset) {
        return dataset + "/" + RootManifest.PATH;
    }
}
