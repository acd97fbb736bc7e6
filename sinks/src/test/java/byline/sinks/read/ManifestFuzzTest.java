package byline.sinks.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import byline.sinks.export.Export;
import byline.sinks.pull.Pulls;
import byline.sinks.store.ObjectStore;
import byline.sinks.store.local.LocalStore;
import byline.sinks.validate.Faults;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every document that a reader parses, with one value replaced. {@code -Dfuzz.rounds=N} makes a longer run. */
class ManifestFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 25);
    private static final String ODD = """
            [null, true, 0, -1, 1.5, 99999999999999999999, "", ".", "..", "/", "\\u0000", "\\ud800", "manifest.json",
             "papers.arrow", "../a_quill", [], [null], [{}], {}, {"path": 1}]""";

    @TempDir
    Path dir;

    private final Random random = new Random(1);

    @BeforeEach
    void publish() {
        Path live = Samples.publish(dir.resolve("live"), SampleBlock.quill());
        Pulls.into(dir.resolve("older")).from(live);
        Pulls.into(dir.resolve("newer")).as(Format.S2AND_1).from(live);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "live/a_quill/manifest.json",
                "older/manifest.json",
                "older/a_quill/manifest.json",
                "older/a_quill/byline-pull.json",
                "newer/manifest.json",
                "newer/a_quill/manifest.json"
            })
    void aDamagedBundleIsPulledToAValidCopyOrToNone(String document) throws IOException {
        Path bundle = dir.resolve(Path.of(document).getName(0));
        byte[] sound = Samples.bytes(dir.resolve(document));
        int faulty = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String damaged = damage(sound);
            Samples.write(dir.resolve(document), damaged);
            Path copy = dir.resolve("copy-" + round);
            Format format = Format.values()[round % 2];

            assertThatCode(() -> pullOrRefuse(bundle, copy, format)).as(damaged).doesNotThrowAnyException();
            faulty += Faults.in(bundle).isEmpty() ? 0 : 1;
        }
        assertThat(faulty).isPositive();
    }

    @Test
    void aDamagedArtifactManifestIsValidatedToTheEnd() throws IOException {
        try (Bundle bundle = new Bundle(new LocalStore(dir.resolve("live")));
                ObjectStore target = new LocalStore(dir)) {
            new Export(bundle, target, "data.json").run(List.of());
        }
        Path manifest = dir.resolve("data.json");
        byte[] sound = Samples.bytes(manifest);
        int faulty = 0;
        for (int round = 0; round < 4 * ROUNDS; round++) {
            faulty += Faults.in(Samples.write(manifest, damage(sound))).isEmpty() ? 0 : 1;
        }
        assertThat(faulty).isGreaterThan(ROUNDS);
    }

    private static void pullOrRefuse(Path bundle, Path copy, Format format) {
        try {
            Pulls.into(copy).as(format).from(bundle);
        } catch (BundleException e) {
            assertThat(e).hasMessageContaining(bundle.toString());
            assertThat(copy).doesNotExist();
            return;
        }
        if (Files.exists(copy.resolve("a_quill"))) {
            assertThat(Faults.in(copy)).isEmpty();
        }
    }

    private String damage(byte[] sound) throws IOException {
        JsonNode document = Samples.JSON.readTree(sound);
        JsonNode odd = Samples.JSON.readTree(ODD);
        List<Consumer<JsonNode>> places = new ArrayList<>();
        collect(document, places);
        places.get(random.nextInt(places.size())).accept(odd.get(random.nextInt(odd.size())));
        return document.toString().replace("\ud800", "\\ud800");
    }

    private static void collect(JsonNode node, List<Consumer<JsonNode>> places) {
        if (node instanceof ObjectNode object) {
            object.fieldNames().forEachRemaining(name -> places.add(value -> object.set(name, value)));
        } else if (node instanceof ArrayNode array && !array.isEmpty()) {
            places.add(value -> array.set(0, value));
        }
        node.forEach(child -> collect(child, places));
    }
}
