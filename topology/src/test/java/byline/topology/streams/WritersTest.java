package byline.topology.streams;

import static org.assertj.core.api.Assertions.assertThat;

import byline.topology.block.Id;
import byline.topology.model.Application;
import byline.topology.model.MemoryStore;
import byline.topology.publish.Threads;
import byline.topology.state.Lane;
import byline.topology.state.Ticket;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whose turn it is, on real threads. Each lane has one. */
@Timeout(60)
class WritersTest {
    private final Writers writers = new Writers(
            new MemoryStore(Clock.systemUTC()),
            Application.policy(false),
            Clock.systemUTC(),
            (name, size) -> Threads.orderedPool(name, 1),
            Threads::pool);
    private final Semaphore endOfCheapWork = new Semaphore(0);

    @AfterEach
    void closeWriters() {
        endOfCheapWork.release();
        writers.close();
    }

    @Test
    void theChangeThatHasWaitedLongestGoesFirst() {
        startCheapWork();
        List<Long> served = new ArrayList<>();
        var turns = LongStream.of(30, 10, 40, 20)
                .mapToObj(since -> CompletableFuture.runAsync(
                        () -> served.add(since), writers.turnOf(ticket(Lane.REFRESH, since))))
                .toList();

        endOfCheapWork.release();
        turns.forEach(CompletableFuture::join);

        assertThat(served).containsExactly(10L, 20L, 30L, 40L);
    }

    @Test
    void aCostlyRefreshGivesWayToCheapOnesButOnlyInTheFirstHalfOfAWindow() {
        Pace pace = Pace.every(Duration.ofMillis(100));
        Runnable giveWay = writers.aidsFor(ticket(Lane.COSTLY_REFRESH, 0), pace).giveWay();
        startCheapWork();

        for (long end = System.currentTimeMillis() + 250, now = 0; now < end; ) {
            long before = System.currentTimeMillis();
            giveWay.run();
            now = System.currentTimeMillis();
            assertThat(now).isGreaterThanOrEqualTo(before / 100 * 100 + 50);
        }
    }

    @Test
    void aSingleRunHasNoRushAndALongWindowAShortOne() {
        assertThat(Pace.once().isRush(0)).isFalse();
        assertThat(Pace.every(Duration.ofHours(1)).isRush(2_999)).isTrue();
        assertThat(Pace.every(Duration.ofHours(1)).isRush(3_000)).isFalse();
    }

    private void startCheapWork() {
        Semaphore started = new Semaphore(0);
        writers.turnOf(ticket(Lane.REFRESH, 0)).execute(() -> {
            started.release();
            endOfCheapWork.acquireUninterruptibly();
        });
        started.acquireUninterruptibly();
    }

    private static Ticket ticket(Lane lane, long since) {
        return new Ticket(lane, 0, 0, since, Id.of(new byte[] {'b'}));
    }
}
