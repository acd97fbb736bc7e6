package byline.topology.streams;

import static byline.topology.streams.Driver.WINDOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import byline.serdes.event.PaperEvent;
import byline.serdes.event.PaperPart;
import byline.serdes.event.SeedEvent;
import byline.sinks.table.Table;
import byline.topology.model.Sent;
import byline.topology.replay.SortedReplay;
import byline.topology.state.DamagedStateException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A store that is slow or fails, a task that is closed or crashes, and state that is damaged. */
class TroubleTest extends OnADriver {
    @Test
    void behindASlowStoreABoundedNumberOfBlocksIsInFlightAndTheRestWaitInTheState() {
        int blocks = 700;
        driver.output.store.hold(path -> path.endsWith("/manifest.json"));
        for (int block = 0; block < blocks; block++) {
            driver.send("block " + block, signature(1));
        }
        driver.idle(WINDOW.multipliedBy(3));
        assertThat(driver.output.store.heldSwaps()).isBetween(1, 512);
        assertThat(driver.health().dirtyBlocks()).isEqualTo(blocks);
        assertThat(driver.openIterators()).isZero();

        driver.output.store.release();
        driver.settle();
        assertThat(driver.output.manifests()).hasSize(blocks);
    }

    @Test
    void changesThatArriveDuringASlowCommitCoalesce() {
        driver.output.store.hold(path -> path.endsWith("/manifest.json"));
        for (int window = 0; window < 5; window++) {
            driver.send(BLOCK, mention(window));
            driver.idle(WINDOW);
        }
        driver.output.store.release();
        driver.settle();

        assertThat(driver.output.manifest(BLOCK).generation()).isEqualTo(2);
        driver.output.assertMatches(driver.history);
    }

    @Test
    void aBlockThatKeepsFailingBacksOffAloneAndIsPublishedInTheEnd() {
        driver.output.store.fail(path -> path.startsWith("a_quill/"));
        driver.send(BLOCK, mention(1));
        driver.idle(Duration.ofMinutes(2));
        assertThat(driver.output.store.failures()).isBetween(2, 15);

        driver.send("b nib", mention(2));
        driver.idle(WINDOW);
        assertThat(driver.output.has("b nib")).isTrue();

        driver.output.store.fail(path -> false);
        driver.settle();
        driver.output.assertMatches(driver.history);
    }

    @Test
    void aRetryTakesItsTurnBehindAChangeThatCameWhileItBackedOff() {
        driver.output.store.fail(path -> path.startsWith("a_quill/"));
        driver.send(BLOCK, mention(1));
        driver.idle(Duration.ofMinutes(2));
        for (int failures = driver.output.store.failures(); failures == driver.output.store.failures(); ) {
            driver.idle(Duration.ofMillis(250));
        }
        driver.refreshes.pause();
        driver.send("b nib", mention(2));
        driver.idle(WINDOW.multipliedBy(2));
        assertThat(driver.refreshes.waiting()).isEqualTo(2);

        driver.refreshes.runLeast();

        assertThat(driver.output.has("b nib")).isTrue();
    }

    @Test
    void aLargeBlockWhoseVectorsComeUpShortOnTheSecondThreadLeavesNoFile() {
        int vectors = 5_001;
        driver.send(BLOCK, mention(0));
        for (int number = 1; number < vectors; number++) {
            driver.send(BLOCK, mention(number)[2]);
        }
        driver.store(BlockTopology.ENTITIES).longestScan = vectors - 1;

        assertThatThrownBy(() -> driver.idle(WINDOW.multipliedBy(2)))
                .hasRootCauseInstanceOf(DamagedStateException.class);
        assertThat(driver.vectors.received).isOne();
        assertThat(driver.output.store.list("a_quill")).isEmpty();
        assertThat(filesWritten()).doesNotContain(Table.SIGNATURES.fileName());
    }

    @Test
    void aCommitIsAnnouncedAfterACrashThatLostItsEventAndIsNotWrittenAgain() {
        driver.send(BLOCK, mention(1));
        driver.settle();
        driver.send(BLOCK, SeedEvent.assignment("s1", "c1"));
        var beforeTheCommit = driver.state();
        driver.settle();
        filesWritten();

        driver.restart(beforeTheCommit);
        driver.settle();

        assertThat(filesWritten()).isEmpty();
        assertThat(driver.takePublished()).singleElement().satisfies(event -> {
            assertThat(event.value.generation()).isEqualTo(2);
            assertThat(event.value.changedTables()).containsExactly(Table.CLUSTER_SEEDS.key());
        });
    }

    @Test
    void aGenerationOfAnotherWritersIsRebuiltEvenIfNoLaterEventChangedAnythingHere() {
        Sent signature = new Sent(BLOCK, signature(1), 0, 0, 1, true);
        Sent paper = new Sent(BLOCK, mention(1)[1], 1, 0, 1, true);
        Sent delete = new Sent(BLOCK, PaperEvent.delete("p1", PaperPart.METADATA), 0, 0, 2, true);
        SortedReplay.into(driver.output, List.of(signature, paper), Long.MAX_VALUE, new Random(1));

        List<Sent> history = List.of(signature, delete, paper);
        history.forEach(driver::send);
        driver.settle();

        assertThat(driver.output.rows(BLOCK, Table.PAPERS)).isEmpty();
        driver.output.assertMatches(history);
    }

    @Test
    void troubleLeavesWithTheTaskThatHadIt() {
        driver.output.store.fail(path -> true);
        driver.send(BLOCK, mention(1));
        driver.idle(WINDOW.multipliedBy(2));
        Health health = driver.health();
        assertThat(health.trouble(Work.PUBLISHING).current()).isPresent();

        driver.restart(driver.state());

        assertThat(health.trouble(Work.PUBLISHING).current()).isEmpty();
    }

    @Test
    void aClosedTaskClosesItsIteratorsAndItsRefreshesWriteNothing() {
        driver.refreshes.pause();
        driver.send(BLOCK, mention(1));
        driver.idle(WINDOW);
        assertThat(driver.openIterators()).isPositive();
        filesWritten();

        driver.restart(driver.state());
        driver.refreshes.resume();
        assertThat(filesWritten()).isEmpty();

        driver.settle();
        driver.output.assertMatches(driver.history);
    }

    @Test
    void aScanThatComesUpShortStopsTheTaskAndPublishesNothing() {
        for (int number = 0; number < 5; number++) {
            driver.send(BLOCK, mention(number));
        }
        driver.store(BlockTopology.ENTITIES).longestScan = 4;

        assertThatThrownBy(() -> driver.idle(WINDOW.multipliedBy(2)))
                .hasRootCauseInstanceOf(DamagedStateException.class)
                .rootCause()
                .hasMessageContaining("4 of 5");
        assertThat(driver.output.has(BLOCK)).isFalse();
    }
}
