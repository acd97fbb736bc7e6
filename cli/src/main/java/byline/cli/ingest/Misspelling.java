package byline.cli.ingest;

import byline.serdes.wire.Utf8;

/** Tells a slip of the finger from the many names that S2AND's files have and Byline has no use for. */
final class Misspelling {
    private Misspelling() {}

    /** Whether one letter is missing, added, changed, or swapped with its neighbour. */
    static boolean isOf(String name, String typed) {
        int shorter = Math.min(name.length(), typed.length());
        int start = 0;
        while (start < shorter && name.charAt(start) == typed.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < shorter
                && name.charAt(name.length() - 1 - end) == typed.charAt(typed.length() - 1 - end)) {
            end++;
        }
        int differing = Math.max(name.length(), typed.length()) - start - end;
        return differing == 1
                || (differing == 2
                        && name.length() == typed.length()
                        && name.charAt(start) == typed.charAt(start + 1)
                        && name.charAt(start + 1) == typed.charAt(start));
    }

    static String describe(String name, String typed) {
        return "unknown field " + Utf8.show(typed) + "; did you mean " + name + "?";
    }
}
