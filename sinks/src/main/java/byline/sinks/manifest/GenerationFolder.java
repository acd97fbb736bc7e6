package byline.sinks.manifest;

import byline.sinks.table.Table;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder of one attempt at a generation: {@code <generation>-<64 random bits>}. */
public final class GenerationFolder {
    private static final Pattern FILE = Pattern.compile("([0-9]{1,18})-[0-9a-f]{16}/([^/]+)");
    private static final Set<String> FILE_NAMES = fileNames();

    private GenerationFolder() {}

    public static String name(long generation, long random) {
        return generation + "-" + HexFormat.of().toHexDigits(random);
    }

    /** The generation of a path within a dataset, or nothing if Byline writes no file of that name. */
    public static OptionalLong generationOf(String path) {
        Matcher file = FILE.matcher(path);
        return file.matches() && FILE_NAMES.contains(file.group(2))
                ? OptionalLong.of(Long.parseLong(file.group(1)))
                : OptionalLong.empty();
    }

    private static Set<String> fileNames() {
        Set<String> names = new HashSet<>();
        for (Table table : Table.values()) {
            names.add(table.fileName());
            if (table.isIndexed()) {
                names.add(table.indexFileName());
            }
        }
        return names;
    }
}
