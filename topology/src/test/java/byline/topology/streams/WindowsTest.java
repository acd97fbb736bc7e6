package byline.topology.streams;

import static byline.topology.streams.Driver.WINDOW;
import static org.assertj.core.api.Assertions.assertThat;

import byline.serdes.event.PaperEvent;
import byline.serdes.event.SeedEvent;
import byline.sinks.table.Table;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When a block is published, and which of its files are written. */
class WindowsTest extends OnADriver {
    @Test
    void aBlockIsPublishedAtItsWindowsEndThoughNoFurtherRecordArrives() {
        driver.send(BLOCK, mention(1));
        driver.idle(WINDOW.minusMillis(250));
        assertThat(driver.output.has(BLOCK)).isFalse();

        driver.idle(Duration.ofMillis(250));
        assertThat(driver.output.rows(BLOCK, Table.SIGNATURES)).hasSize(1);
    }

    @Test
    void aSeedChangeWritesOnlyTheSeedTableAndTheManifestAndReadsNoPaper() {
        int titleLength = 100_000;
        driver.send(
                BLOCK,
                signature(1),
                PaperEvent.metadata("p1")
                        .title("x".repeat(titleLength))
                        .authors("Ada Quill")
                        .build());
        driver.settle();
        filesWritten();
        driver.store(BlockTopology.ENTITIES).bytesRead = 0;

        driver.send(BLOCK, SeedEvent.assignment("s1", "c1"));
        driver.settle();

        assertThat(filesWritten()).containsExactly("cluster_seeds.arrow", "manifest.json");
        assertThat(driver.output.rows(BLOCK, Table.CLUSTER_SEEDS)).containsExactly(List.of("s1", "c1"));
        assertThat(driver.store(BlockTopology.ENTITIES).bytesRead).isLessThan(titleLength);
    }

    @Test
    void aSeedChangeInALargeBlockScansNoSignatureAndFollowsItsLatestRows() {
        int signatures = 2_500;
        for (int number = 0; number < signatures; number++) {
            driver.send(BLOCK, mention(number));
        }
        driver.settle();
        driver.send(BLOCK, signature(7).asDelete());
        driver.settle();
        driver.store(BlockTopology.ENTITIES).bytesRead = 0;

        driver.send(BLOCK, SeedEvent.assignment("s7", "c1"), SeedEvent.assignment("s8", "c1"));
        driver.settle();

        assertThat(driver.output.rows(BLOCK, Table.CLUSTER_SEEDS)).containsExactly(List.of("s8", "c1"));
        assertThat(driver.store(BlockTopology.ENTITIES).bytesRead).isLessThan(signatures);
        driver.output.assertMatches(driver.history);
    }

    @Test
    void aTaskThatBeganEmptyReadsOnlyKeysThatItHasStoredAndARestartedOneStillFindsThem() {
        for (int number = 0; number < 100; number++) {
            driver.send(BLOCK, mention(number));
        }
        assertThat(driver.store(BlockTopology.ENTITIES).gets).isZero();

        driver.send(BLOCK, signature(1).withVersion(5L), signature(1).asDelete());
        assertThat(driver.store(BlockTopology.ENTITIES).gets).isEqualTo(2);

        driver.restart(driver.state());
        driver.send(BLOCK, signature(1).asDelete());
        driver.settle();
        assertThat(driver.output.rows(BLOCK, Table.SIGNATURES)).hasSize(100);
    }

    @Test
    void eventsWithNoEffectAdvanceTheOffsetsAndWriteNoTable() {
        driver.send(BLOCK, mention(1));
        driver.send(BLOCK, SeedEvent.assignment("s1", "c1").withVersion(5L));
        driver.settle();
        filesWritten();

        driver.send(BLOCK, mention(1));
        driver.send(BLOCK, SeedEvent.assignment("s1", "c2").withVersion(4L));
        driver.settle();

        assertThat(filesWritten()).containsExactly("manifest.json");
        driver.output.assertMatches(driver.history);
    }

    @Test
    void anIdleApplicationWritesNothing() {
        driver.send(BLOCK, mention(1));
        driver.settle();
        filesWritten();

        driver.restart(driver.state());
        driver.settle();

        assertThat(filesWritten()).isEmpty();
    }

    @Test
    void theQueueOfDirtyBlocksIsNotScannedThroughItsDeletedEntries() {
        for (int block = 0; block < 200; block++) {
            driver.send("block " + block, signature(1));
        }
        driver.settle();
        WatchedStore blocks = driver.store(BlockTopology.BLOCKS);
        blocks.deletedKeysPassed = 0;

        for (int window = 0; window < 5; window++) {
            driver.send(BLOCK, mention(window));
            driver.idle(WINDOW);
        }

        assertThat(driver.output.rows(BLOCK, Table.SIGNATURES)).hasSize(5);
        assertThat(blocks.deletedKeysPassed).isLessThan(200);
    }
}
