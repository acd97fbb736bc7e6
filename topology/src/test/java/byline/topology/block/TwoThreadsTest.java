package byline.topology.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TwoThreadsTest {
    private final TwoThreads threads = new TwoThreads();
    private final Executor second = work -> new Thread(work).start();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFirstFailureStopsTheOtherPartAndIsThrownOnceThatHasEnded(boolean failsHere) {
        Error first = new OutOfMemoryError();
        AtomicBoolean ended = new AtomicBoolean();
        Runnable failing = () -> {
            throw first;
        };
        Runnable endless = () -> {
            try {
                while (!Thread.interrupted()) {
                    threads.stopIfFailed();
                }
            } catch (OutOfMemoryError stop) {
                ended.set(true);
                throw new IllegalStateException("a later failure", stop);
            }
        };

        assertThatThrownBy(() -> threads.run(failsHere ? failing : endless, failsHere ? endless : failing, second))
                .isSameAs(first);
        assertThat(ended).isTrue();
    }
}
