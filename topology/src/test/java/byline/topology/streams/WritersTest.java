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
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whose turn it is, on real threads. Each lane has one. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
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
                        () -> served.add(since), writers.turnOf(ticket(Lane.REFRESH, since), false)))
                .toList();

        endOfCheapWork.release();
        turns.forEach(CompletableFuture::join);

        assertThat(served).containsExactly(10L, 20L, 30L, 40L);
    }

    @Test
    void aCostlyRefreshGivesWayToCheapOnesButOnlyInTheFirstHalfOfAWindow() {
        Pace pace = Pace.every(Duration.ofMillis(100));
        GivingWay giveWay = writers.givingWay(ticket(Lane.COSTLY_REFRESH, 0), pace);
        startCheapWork();

        for (long end = System.currentTimeMillis() + 250, now = 0; now < end; ) {
            long before = System.currentTimeMillis();
            giveWay.run();
            now = System.currentTimeMillis();
            assertThat(now).isGreaterThanOrEqualTo(before / 100 * 100 + 50);
        }
    }

    @Test
    void nothingWaitsButACostlyRefreshBesideACheapOne() {
        Pace pace = Pace.every(Duration.ofMillis(20));
        assertThat(waitedNanos(Lane.COSTLY_REFRESH, pace)).isZero();
        startCheapWork();
        assertThat(waitedNanos(Lane.REFRESH, pace)).isZero();
        assertThat(waitedNanos(Lane.COSTLY_REFRESH, pace)).isPositive();
    }

    private long waitedNanos(Lane lane, Pace pace) {
        GivingWay giveWay = writers.givingWay(ticket(lane, 0), pace);
        for (int step = 0; step < 200 && giveWay.waitedNanos() == 0; step++) {
            giveWay.run();
            LockSupport.parkNanos(1_000_000);
        }
        return giveWay.waitedNanos();
    }

    @Test
    void aSingleRunHasNoRushAndALongWindowAShortOne() {
        assertThat(Pace.once().isRush(0)).isFalse();
        assertThat(Pace.every(Duration.ofHours(1)).isRush(2_999)).isTrue();
        assertThat(Pace.every(Duration.ofHours(1)).isRush(3_000)).isFalse();
    }

    private void startCheapWork() {
        Semaphore started = new Semaphore(0);
        writers.turnOf(ticket(Lane.REFRESH, 0), false).execute(() -> {
            started.release();
            endOfCheapWork.acquireUninterruptibly();
        });
        started.acquireUninterruptibly();
    }

    private static Ticket ticket(Lane lane, long since) {
        return new Ticket(lane, 0, 0, since, Id.of(new byte[] {'b'}));
    }
}
