package byline.sinks.manifest;

import java.util.Locale;

/** Why a live entity is kept back from the tables. Ordinals are stored, so new reasons go last. */
public enum Withheld {
    SIGNATURES_WITHOUT_PAPER("signatures whose paper has not arrived in their block"),
    SIGNATURES_WITHOUT_AUTHORS("signatures whose paper names no author"),
    PAPERS("papers that no published signature cites"),
    SPECTER_VECTORS("SPECTER vectors whose paper is not published"),
    SPECTER2_VECTORS("SPECTER2 vectors whose paper is not published"),
    ASSIGNMENTS("assignments whose signature is not published"),
    PREDICTIONS("predictions that a person overruled or whose signature is not published"),
    DISALLOWS("disallowed pairs with an unpublished signature or both assigned to one cluster"),
    EXCLUSIONS("exclusions with an unpublished signature or both assigned to one cluster"),
    ALTERED_MARKS("altered marks whose signature has no published seed");

    private final String key = name().toLowerCase(Locale.ROOT);
    private final String explanation;

    Withheld(String explanation) {
        this.explanation = explanation;
    }

    /** The reason's name in a manifest. */
    public String key() {
        return key;
    }

    /** Words that follow a count. */
    public String explanation() {
        return explanation;
    }
}
