package byline.topology.streams;

import byline.serdes.event.Event;
import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SignatureEvent;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a topology of its own. */
abstract class OnADriver {
    static final String BLOCK = "a quill";

    Driver driver;

    @BeforeEach
    void startDriver(@TempDir Path folder) {
        driver = new Driver(folder);
    }

    @AfterEach
    void closeDriver() {
        driver.close();
    }

    /** Signature sN with its paper pN and that paper's vector. */
    static Event[] mention(int number) {
        return new Event[] {
            signature(number),
            PaperEvent.metadata("p" + number)
                    .title("On ink")
                    .authors("Ada Quill")
                    .build(),
            PaperEvent.vector("p" + number, PaperPart.SPECTER2, new float[] {number, 1, 2})
        };
    }

    static SignatureEvent signature(int number) {
        return SignatureEvent.builder("s" + number, "p" + number, 0)
                .name("Ada", null, "Quill")
                .build();
    }

    /** The names of the files written since the last call. */
    List<String> filesWritten() {
        return driver.output.store.takeWrites().stream()
                .map(path -> path.substring(path.lastIndexOf('/') + 1))
                .toList();
    }
}
