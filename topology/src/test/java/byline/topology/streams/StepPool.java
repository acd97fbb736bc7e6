package byline.topology.streams;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;

/** A pool without threads. Work runs at once, or while the pool is paused when a test says so. */
final class StepPool extends AbstractExecutorService {
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean paused;
    int received;

    void pause() {
        paused = true;
    }

    void resume() {
        paused = false;
        while (waiting() > 0) {
            run(0);
        }
    }

    int waiting() {
        return waiting.size();
    }

    void run(int place) {
        waiting.remove(place).run();
    }

    /** Runs what an ordered pool would run next. */
    void runLeast() {
        Runnable least = new PriorityQueue<>(waiting).remove();
        run(waiting.indexOf(least));
    }

    @Override
    public void execute(Runnable work) {
        received++;
        if (paused) {
            waiting.add(work);
        } else {
            work.run();
        }
    }

    @Override
    public void shutdown() {}

    @Override
    public List<Runnable> shutdownNow() {
        return List.of();
    }

    @Override
    public boolean isShutdown() {
        return false;
    }

    @Override
    public boolean isTerminated() {
        return false;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        return true;
    }
}
