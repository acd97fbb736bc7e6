package byline.sinks.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.sinks.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BundleTest {
    @TempDir
    Path dir;

    @Test
    void aLiveBundleWithoutARootManifestIsFoundByItsFolders() throws IOException {
        Samples.publish(dir, SampleBlock.quill(), SampleBlock.vellum());
        Files.createDirectory(dir.resolve("notes"));
        Samples.nameCounts(dir.resolve("name_counts_index"), Format.S2AND_0_51);

        assertThat(signatureIds(Bundle.open(dir.toString(), Map.of())))
                .containsExactlyInAnyOrder("s1", "s2", "s3", "s4", "s9");
    }

    @Test
    void aDatasetOpensByItsFolderItsManifestOrAFileUri() {
        Path dataset = Samples.foreign(dir.resolve("with space"), SampleBlock.vellum());

        for (Object uri : List.of(dataset, dataset.resolve("manifest.json"), dataset.toUri())) {
            assertThat(signatureIds(Bundle.open(uri.toString(), Map.of()))).containsExactly("s9");
        }
    }

    @Test
    void anUnknownBlockIsRefusedBeforeAnyIsPassedOn() {
        try (Bundle bundle =
                Bundle.open(Samples.publish(dir, SampleBlock.quill()).toString(), Map.of())) {
            List<Bundle.Member> passed = new ArrayList<>();
            assertThatThrownBy(() -> bundle.forEachMember(List.of("a quill", "z nobody"), passed::add))
                    .hasMessageContaining("has no block \"z nobody\"");
            assertThat(passed).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "../other/signatures.arrow, leaves this folder",
        "sub/../../other/signatures.arrow, leaves this folder",
        "ABSOLUTE, is absolute",
        "link.arrow, through a symbolic link",
        "linked/signatures.arrow, through a symbolic link"
    })
    void aPathThatLeavesItsFolderIsRefused(String path, String reason) throws IOException {
        Path other = Samples.foreign(dir.resolve("other"), SampleBlock.vellum());
        Path dataset = Samples.foreign(dir.resolve("mine"), SampleBlock.vellum());
        Files.createSymbolicLink(dataset.resolve("link.arrow"), other.resolve("signatures.arrow"));
        Files.createSymbolicLink(dataset.resolve("linked"), other);
        String listed =
                path.replace("ABSOLUTE", other.resolve("signatures.arrow").toString());
        Samples.editManifest(
                dataset, manifest -> manifest.withObjectProperty("paths").put("signatures", listed));

        assertThatThrownBy(() -> signatureIds(Bundle.open(dataset.toString(), Map.of())))
                .isInstanceOf(BundleException.class)
                .hasMessageContainingAll(listed, reason);
    }

    @Test
    void aLinkThatStaysInsideIsFollowed() throws IOException {
        Samples.foreign(dir, SampleBlock.vellum());
        Files.createSymbolicLink(dir.resolve("link.arrow"), Path.of("signatures.arrow"));
        Samples.editManifest(
                dir, manifest -> manifest.withObjectProperty("paths").put("signatures", "./link.arrow"));

        assertThat(signatureIds(Bundle.open(dir.toString(), Map.of()))).containsExactly("s9");
    }

    @Test
    void aRootManifestCannotLeadOutOfItsFolder() {
        Samples.foreign(dir.resolve("other"), SampleBlock.vellum());
        Samples.write(dir.resolve("root/manifest.json"), """
                {"schema": "inference_arrow_bundle_v1",
                 "dataset_manifests": [{"dataset": "other", "manifest_path": "../other/manifest.json"}]}""");

        assertThatThrownBy(() -> signatureIds(Bundle.open(dir.resolve("root").toString(), Map.of())))
                .hasMessageContaining("leaves this folder");
    }

    @Test
    void aGenerationThatIsCleanedAwayGivesWayToTheNext() {
        SampleBlock block = SampleBlock.vellum();
        Samples.publish(dir, block);
        FarStore store = FarStore.cleanedMidway(dir, block.signature("s10", "p9"), "b_vellum", "signatures");

        assertThat(signatureIds(new Bundle(store))).containsExactly("s9", "s10");
    }

    @Test
    void aRemoteTableTooLargeForMemoryIsReadThroughATemporaryFile() {
        SampleBlock block = SampleBlock.vellum();
        for (int i = 0; i < 20_000; i++) {
            block.signature("t" + i, "p9");
        }
        Samples.publish(dir, block);

        assertThat(signatureIds(new Bundle(new FarStore(dir)))).hasSize(20_001).endsWith("t19999");
    }

    @Test
    void aTableIsVerifiedBeforeItIsRead() {
        Samples.publish(dir, SampleBlock.vellum());
        Samples.flipByte(Samples.file(dir.resolve("b_vellum"), "signatures"), 900);

        assertThatThrownBy(() -> signatureIds(Bundle.open(dir.toString(), Map.of())))
                .hasMessageContainingAll("signatures.arrow", "SHA-256");
    }

    private static List<String> signatureIds(Bundle opened) {
        List<String> ids = new ArrayList<>();
        try (Bundle bundle = opened) {
            bundle.forEachDataset(dataset -> {
                try (DatasetFiles files = dataset.open()) {
                    TableReader reader = files.table(Table.SIGNATURES);
                    reader.forEachRow(
                            row -> ids.add(reader.column("signature_id").text(row)));
                }
            });
        }
        return ids;
    }
}
