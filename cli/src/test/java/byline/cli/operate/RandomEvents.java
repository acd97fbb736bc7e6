package byline.cli.operate;

import byline.serdes.event.Event;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.serdes.event.SeedKind;
import byline.serdes.event.SignatureEvent;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Valid events about so few entities that they often collide, with every field in use. */
record RandomEvents(Random random) {
    static final int DIMENSION = 2;
    static final List<String> SIGNATURES = List.of("s1", "s2", "ß3");
    static final List<String> PAPERS = List.of("p1", "02");

    private static final List<String> TEXTS = Arrays.asList(
            null, "", " ", "Quill", "NaN", "12", "\"\\\n\u0000", "Zoë 🖋", "\u202e\u2028\u0085\udb40\udc01");

    Event next() {
        Event event = switch (random.nextInt(12)) {
            case 0 -> signature(pick(SIGNATURES));
            case 1 -> paper(pick(PAPERS));
            case 2 -> PaperEvent.vector(pick(PAPERS), PaperPart.SPECTER2, new float[] {number(), number()});
            case 3, 4, 5, 6 -> SeedEvent.assignment(pick(SIGNATURES), cluster());
            case 7, 8, 9 -> SeedEvent.prediction(pick(SIGNATURES), cluster());
            case 10 -> SeedEvent.altered(pick(SIGNATURES));
            default -> pair();
        };
        boolean assignment = event instanceof SeedEvent seed && seed.kind() == SeedKind.ASSIGNMENT;
        Event chosen = random.nextInt(assignment ? 2 : 5) == 0 ? event.asDelete() : event;
        return chosen.withVersion(pick(Arrays.asList(null, null, null, null, -1L, 1L, 2L, Long.MAX_VALUE)));
    }

    SignatureEvent signature(String id) {
        return SignatureEvent.builder(id, pick(PAPERS), random.nextInt(3))
                .name(text(), text(), text())
                .suffix(text())
                .affiliations(texts())
                .orcid(text())
                .email(text())
                .sourceAuthorIds(texts())
                .build();
    }

    PaperEvent paper(String id) {
        return PaperEvent.metadata(id)
                .title(text())
                .hasAbstract(random.nextBoolean())
                .venue(text())
                .journalName(text())
                .year(pick(Arrays.asList(null, -5, 2020)))
                .language(text(), pick(Arrays.asList(null, true, false)))
                .author(2, pick(List.of("Ada Quill", "Bo Nib", "Cy Vellum", " ")))
                .author(0, pick(List.of("Zoë", "")))
                .build();
    }

    private Event pair() {
        int first = random.nextInt(SIGNATURES.size());
        String one = SIGNATURES.get(first);
        String other = SIGNATURES.get((first + 1 + random.nextInt(2)) % SIGNATURES.size());
        return random.nextBoolean() ? SeedEvent.disallow(one, other) : SeedEvent.exclusion(one, other);
    }

    private float number() {
        return pick(List.of(-0f, Float.MIN_VALUE, Float.MAX_VALUE, random.nextFloat(), -random.nextFloat() / 1e9f));
    }

    private String cluster() {
        return "c" + random.nextInt(3);
    }

    private String text() {
        return pick(TEXTS);
    }

    private List<String> texts() {
        return random.ints(random.nextInt(3), 1, TEXTS.size())
                .mapToObj(TEXTS::get)
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
