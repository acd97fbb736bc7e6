package byline.cli;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one was meant to be. */
final class Spelling {
    private Spelling() {}

    /** The end of a message: the nearest of the known names, or {@code otherwise} if none is near. */
    static String suggest(String typed, Collection<String> known, String otherwise) {
        int tolerance = Math.max(2, typed.length() / 5);
        return known.stream()
                .filter(name -> distance(typed, name) <= tolerance || (typed.length() > 4 && name.startsWith(typed)))
                .min(Comparator.comparingInt(name -> distance(typed, name)))
                .map(name -> "; did you mean " + name + "?")
                .orElse(otherwise);
    }

    /** The Levenshtein distance, whatever the letter case. */
    private static int distance(String typed, String name) {
        String from = typed.toLowerCase(Locale.ROOT);
        String to = name.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
