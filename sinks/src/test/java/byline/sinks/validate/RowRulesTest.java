package byline.sinks.validate;

import static byline.sinks.table.Table.ALTERED_CLUSTER_SIGNATURES;
import static byline.sinks.table.Table.CLUSTER_SEEDS;
import static byline.sinks.table.Table.CLUSTER_SEED_DISALLOWS;
import static byline.sinks.table.Table.PAPERS;
import static byline.sinks.table.Table.PAPER_AUTHORS;
import static byline.sinks.table.Table.PROFILE_EXCLUSIONS;
import static byline.sinks.table.Table.QUERY_SIGNATURES;
import static byline.sinks.table.Table.SIGNATURES;
import static byline.sinks.table.Table.SPECTER2;
import static org.assertj.core.api.Assertions.assertThat;

import byline.sinks.read.SampleBlock;
import byline.sinks.read.Samples;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class RowRulesTest {
    @TempDir
    Path dir;

    static Stream<Arguments> brokenRows() {
        return Stream.of(
                broken("signatures.arrow, row 4: signature_id \"s1\" is repeated", b -> b.signature("s1", "p1")),
                broken("signatures.arrow, row 4: signature_id is empty", b -> b.signature("", "p1")),
                broken("signatures.arrow, row 4: signature_id is null", b -> b.signature(null, "p1")),
                broken("signatures.arrow, row 4: paper_id \"p7\" is not in papers", b -> b.signature("s5", "p7")),
                broken(
                        "signatures.arrow, row 1: author_position is null",
                        b -> b.set(SIGNATURES, 1, "author_position", null)),
                broken(
                        "signatures.arrow, row 2: author_affiliations holds a null",
                        b -> b.set(SIGNATURES, 2, "author_affiliations", Arrays.asList("x", null))),
                broken(
                        "papers.arrow, row 3: paper_id \"p1\" is repeated",
                        b -> b.rows(PAPERS).add(b.rows(PAPERS).get(0))),
                broken(
                        "papers.arrow, row 1: year 2147483648 is outside int32",
                        b -> b.set(PAPERS, 1, "year", 1L << 31)),
                broken(
                        "papers.arrow, row 2: paper_id \"p3\" has no row in paper_authors",
                        b -> b.rows(PAPER_AUTHORS).subList(4, 6).clear()),
                broken(
                        "paper_authors.arrow, row 6: position 1 of paper_id \"p1\" is repeated",
                        b -> b.add(PAPER_AUTHORS, "p1", 1L, "X")),
                broken(
                        "paper_authors.arrow, row 7: position 64 of paper_id \"p3\" is repeated",
                        b -> b.add(PAPER_AUTHORS, "p3", 64L, "X").add(PAPER_AUTHORS, "p3", 64L, "Y")),
                broken(
                        "paper_authors.arrow, row 6: paper_id \"p7\" is not in papers",
                        b -> b.add(PAPER_AUTHORS, "p7", 0L, "X")),
                broken(
                        "paper_authors.arrow, row 3: author_name is empty",
                        b -> b.set(PAPER_AUTHORS, 3, "author_name", "")),
                broken("paper_authors.arrow, row 3: position is null", b -> b.set(PAPER_AUTHORS, 3, "position", null)),
                broken(
                        "specter2.arrow, row 2: paper_id \"p1\" is repeated",
                        b -> b.add(SPECTER2, "p1", List.of(0f, 0f, 0f))),
                broken("specter2.arrow, row 2: embedding is null", b -> b.add(SPECTER2, "p3", null)),
                broken(
                        "specter2.arrow, row 2: embedding holds a null",
                        b -> b.add(SPECTER2, "p3", Arrays.asList(0f, null, 0f))),
                notFinite(Float.NaN, 0f, 0f),
                notFinite(0f, Float.NEGATIVE_INFINITY, 0f),
                notFinite(0f, 0f, Float.POSITIVE_INFINITY),
                broken(
                        "cluster_seeds.arrow, row 2: signature_id \"s7\" is not in signatures",
                        b -> b.add(CLUSTER_SEEDS, "s7", "c")),
                broken(
                        "cluster_seeds.arrow, row 2: signature_id \"s1\" is repeated",
                        b -> b.add(CLUSTER_SEEDS, "s1", "c")),
                broken("cluster_seeds.arrow, row 2: cluster_id is empty", b -> b.add(CLUSTER_SEEDS, "s3", "")),
                broken(
                        "cluster_seed_disallows.arrow, row 1: signature_id_1 \"s0\" is not in signatures",
                        b -> b.add(CLUSTER_SEED_DISALLOWS, "s0", "s1")),
                broken(
                        "cluster_seed_disallows.arrow, row 1: signature_id_2 \"s7\" is not in signatures",
                        b -> b.add(CLUSTER_SEED_DISALLOWS, "s1", "s7")),
                broken(
                        "cluster_seed_disallows.arrow, row 1: the pair \"s2\", \"s2\" is a signature with itself",
                        b -> b.add(CLUSTER_SEED_DISALLOWS, "s2", "s2")),
                broken(
                        "cluster_seed_disallows.arrow, row 1: the pair \"s3\", \"s1\" is repeated",
                        b -> b.add(CLUSTER_SEED_DISALLOWS, "s3", "s1")),
                broken(
                        "profile_exclusions.arrow, row 2: the pair \"s2\", \"s4\" is repeated",
                        b -> b.add(PROFILE_EXCLUSIONS, "s4", "s2").add(PROFILE_EXCLUSIONS, "s2", "s4")),
                broken(
                        "altered_cluster_signatures.arrow, row 1: signature_id \"s1\" is repeated",
                        b -> b.add(ALTERED_CLUSTER_SIGNATURES, "s1")),
                broken(
                        "altered_cluster_signatures.arrow, row 1: signature_id \"s7\" is not in signatures",
                        b -> b.add(ALTERED_CLUSTER_SIGNATURES, "s7")),
                broken(
                        "altered_cluster_signatures.arrow, row 1: signature_id \"s3\" is not in cluster_seeds",
                        b -> b.add(ALTERED_CLUSTER_SIGNATURES, "s3")),
                broken(
                        "altered_cluster_signatures.arrow, row 0: signature_id \"s1\" is not in cluster_seeds",
                        b -> b.rows(CLUSTER_SEEDS).clear()),
                broken(
                        "query_signatures.arrow, row 1: signature_id \"s3\" is repeated",
                        b -> b.add(QUERY_SIGNATURES, "s3", "full", "").add(QUERY_SIGNATURES, "s3", "initial_only", "")),
                broken(
                        "query_signatures.arrow, row 0: signature_id \"s7\" is not in signatures",
                        b -> b.add(QUERY_SIGNATURES, "s7", "auto", "")),
                broken(
                        "query_signatures.arrow, row 0: query_view \"Auto\" is none of auto, full and initial_only",
                        b -> b.add(QUERY_SIGNATURES, "s3", "Auto", "")));
    }

    private static Arguments broken(String fault, Consumer<SampleBlock> breaking) {
        return Arguments.of(fault, breaking);
    }

    private static Arguments notFinite(Float... vector) {
        return broken(
                "specter2.arrow, row 2: paper_id \"p3\" has NaN or an infinity in its embedding",
                b -> b.add(SPECTER2, "p3", List.of(vector)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("brokenRows")
    void aBrokenRowIsTheOneFaultThatIsReported(String fault, Consumer<SampleBlock> breaking) {
        SampleBlock block = SampleBlock.quill();
        breaking.accept(block);

        assertThat(Faults.in(Samples.foreign(dir, block))).containsExactly(fault);
    }

    @Test
    void authorsInAnyOrderAndExtremeButFiniteVectorsAreSound() {
        SampleBlock block = SampleBlock.quill()
                .add(PAPER_AUTHORS, "p1", 64L, "Far down")
                .add(SPECTER2, "p3", List.of(Float.MAX_VALUE, -Float.MAX_VALUE, Float.MIN_VALUE));
        Collections.reverse(block.rows(PAPER_AUTHORS));

        assertThat(Faults.in(Samples.foreign(dir, block), new Requirements(true, true, false)))
                .isEmpty();
    }

    @Test
    void everyFaultOfEveryDatasetIsReportedWithItsRowInTheWholeTable() {
        SampleBlock large = SampleBlock.vellum();
        for (int i = 1; i <= 17_000; i++) {
            large.signature("t" + i, i == 5 || i == 16_999 ? "gone" : "p9");
        }
        Samples.publish(dir, large, SampleBlock.quill().add(SPECTER2, "p7", List.of(0f, 0f, 0f)));

        assertThat(Faults.in(dir))
                .containsExactlyInAnyOrder(
                        "signatures.arrow, row 5: paper_id \"gone\" is not in papers",
                        "signatures.arrow, row 16999: paper_id \"gone\" is not in papers",
                        "specter2.arrow, row 2: paper_id \"p7\" is not in papers");
    }

    @Test
    void embeddingsAndNameCountsAreFaultsOnlyWhenRequired() {
        Path partial = Samples.foreign(dir.resolve("partial"), SampleBlock.quill());
        Path without = Samples.foreign(dir.resolve("without"), SampleBlock.vellum());

        assertThat(Faults.in(without)).isEmpty();
        assertThat(Faults.in(partial, new Requirements(true, false, false))).isEmpty();
        assertThat(Faults.in(without, new Requirements(true, false, true)))
                .containsExactly(
                        "manifest.json: paths has no specter", "manifest.json: paths has no name_counts_index");
        assertThat(Faults.in(partial, new Requirements(false, true, false)))
                .containsExactly("papers.arrow, row 2: paper_id \"p3\" has no vector in specter2");
    }
}
