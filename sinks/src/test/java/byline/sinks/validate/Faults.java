package byline.sinks.validate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Validates for a test, and spells each fault as "file name, row: problem". */
public final class Faults {
    private Faults() {}

    public static List<String> in(Path place) {
        return in(place, Requirements.NONE);
    }

    static List<String> in(Path place, Requirements requirements) {
        List<String> faults = new ArrayList<>();
        Validation.run(
                place.toString(),
                Map.of(),
                requirements,
                new Findings(fault ->
                        faults.add(fault.toString().substring(fault.file().lastIndexOf('/') + 1))));
        return faults;
    }
}
